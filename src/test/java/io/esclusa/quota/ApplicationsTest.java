package io.esclusa.quota;

import static io.esclusa.error.ErrorCode.APPLICATION_CLOSED;
import static io.esclusa.error.ErrorCode.APPLICATION_NOT_EXIST;
import static io.esclusa.error.ErrorCode.INVALID_ARGUMENT;
import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Futures.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.call.Operation;
import io.esclusa.command.ApplyForQuota;
import io.esclusa.command.GetQuota;
import io.esclusa.command.ListQuotaApplications;
import io.esclusa.command.WithdrawQuotaApplication;
import io.esclusa.operator.Operator;
import io.esclusa.page.PageRequest;
import io.esclusa.quota.Application.Status;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.Tally;
import io.vertx.core.Future;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ApplicationsTest {
    private static final long HOUR = 3_600_000;
    private static final PageRequest ALL = PageRequest.of(null, null, null);

    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Instance a = cluster.start();
    private final Operator operator = cluster.start().engine().operator();
    private final Client acme = a.account("acme");

    @BeforeEach
    void allowUpTo2000() {
        setQuota(1000, 2000);
    }

    @Test
    void upToTheMaximumAQuotaIsGrantedAtOnceAndAboveItTheOperatorDecides() {
        assertThat(apply(2000).status()).isEqualTo(Status.GRANTED);
        Application rejected = apply(2001);
        Application approved = apply(3000);
        assertThat(pending()).containsExactly(approved, rejected);
        assertThat(admittedInOneSecond()).isEqualTo(2000);

        await(operator.applications().reject(rejected.applicationId(), "Too much."));
        await(operator.applications().approve(approved.applicationId(), ""));

        assertThat(admittedInOneSecond()).isEqualTo(3000);
        assertThat(pending()).isEmpty();
        assertThat(own()).map(Application::status).containsExactly(Status.GRANTED, Status.REJECTED, Status.REPLACED);
        assertThat(own().get(1).note()).isEqualTo("Too much.");
        refused(APPLICATION_CLOSED, () -> await(operator.applications().approve(rejected.applicationId(), "")));
    }

    @Test
    void aReservationStartsAndEndsByTheClockAlone() {
        long start = cluster.now() + HOUR;
        reserve(1500, start, start + HOUR);
        reserve(1200, start, start + 2 * HOUR);
        reserve(9000, start, start + HOUR);

        cluster.setDatabaseClock(start - 1);
        assertThat(inForce()).isEqualTo(1000);
        cluster.advance(1);
        assertThat(inForce()).isEqualTo(1500);
        assertThat(admittedInOneSecond()).isEqualTo(1500);
        cluster.setDatabaseClock(start + HOUR - 1);
        assertThat(inForce()).isEqualTo(1500);
        cluster.advance(1);
        assertThat(inForce()).isEqualTo(1200);
        assertThat(own()).map(Application::status).containsExactly(Status.EXPIRED, Status.GRANTED, Status.ENDED);
        assertThat(pending()).isEmpty();
        cluster.setDatabaseClock(start + 2 * HOUR);
        assertThat(admittedInOneSecond()).isEqualTo(1000);
    }

    @Test
    void aCapRevokesWhatWasGrantedAndNoApplicationUndoesIt() {
        Application granted = apply(2000);
        long start = cluster.now() + HOUR;
        reserve(1500, start, start + HOUR);
        await(operator.applications().approve(reserve(9000, start, start + HOUR).applicationId(), ""));

        setQuota(100, null);

        assertThat(own()).map(Application::status).containsOnly(Status.REVOKED);
        assertThat(apply(2000).status()).isEqualTo(Status.PENDING);
        assertThat(reserve(101, start, start + HOUR).status()).isEqualTo(Status.PENDING);
        refused(APPLICATION_CLOSED, () -> acme.call(new WithdrawQuotaApplication(granted.applicationId())));
        cluster.setDatabaseClock(start);
        assertThat(admittedInOneSecond()).isEqualTo(100);
    }

    @Test
    void anApplicationThatRacesACapDoesNotOutliveIt() {
        for (int round = 0; round < 20; round++) {
            setQuota(1000, 2000);
            Future<Application> racing = acme.start(new ApplyForQuota(new Ask(1500 + round, null, null, "")));
            setQuota(1000, null);
            long id = await(racing).applicationId();
            assertThat(inForce()).isEqualTo(1000);
            await(operator.applications().reject(id, ""));
        }
    }

    @Test
    void anAccountWithoutAQuotaOfItsOwnFollowsTheDefaultEvenAfterApplying() {
        await(operator.quotas().reset("acme"));
        Application granted = apply(30_000);
        Client later = acme.on(cluster.start("quota.tps=50000"));

        assertThat(inForce()).isEqualTo(30_000);
        assertThat(later.call(new GetQuota()).usage().quotaInForce()).isEqualTo(50_000);
        acme.call(new WithdrawQuotaApplication(granted.applicationId()));
        assertThat(inForce()).isEqualTo(20_000);
    }

    @Test
    void aDefaultQuotaThatTheOperatorSetIsACapToo() {
        await(operator.quotas().reset("acme"));
        ApplyForQuota more = new ApplyForQuota(new Ask(501, null, null, ""));

        assertThat(acme.on(cluster.start("quota.tps=500")).call(more).status()).isEqualTo(Status.PENDING);
        assertThat(acme.on(cluster.start("quota.tps=500", "quota.self-service-max-tps=600"))
                        .call(more)
                        .status())
                .isEqualTo(Status.GRANTED);
    }

    @Test
    void anAccountOverItsQuotaCanStillApplyButOnlySoOften() {
        setQuota(1, 2000);
        Tally flood = new Tally();
        cluster.together(() -> flood.offer(acme, Tally.Probe.SEND, 50));
        cluster.settle();

        Tally reads = new Tally();
        cluster.together(() -> reads.offer(acme, new GetQuota(), 50));
        cluster.settle();
        assertThat(reads.admitted()).isEqualTo(10);

        cluster.advance(500);
        assertThat(apply(2000).status()).isEqualTo(Status.GRANTED);
    }

    @Test
    void openAndPastApplicationsAreBoundedAndARepeatIsNotFiledTwice() {
        for (int i = 0; i < 10; i++) {
            assertThat(apply(3000 + i)).isEqualTo(apply(3000 + i));
        }
        assertThat(refused(INVALID_ARGUMENT, () -> apply(4000))).hasMessageContaining("10 pending");
        for (int i = 1; i <= 20; i++) {
            reserve(1500, cluster.now(), cluster.now() + i);
        }
        assertThat(refused(INVALID_ARGUMENT, () -> reserve(1500, cluster.now(), cluster.now() + HOUR)))
                .hasMessageContaining("20 granted reservations");
        cluster.advance(20);
        reserve(1500, cluster.now(), cluster.now() + HOUR);
        for (int i = 1; i <= 110; i++) {
            apply(1000 + i);
        }

        assertThat(own()).hasSize(10 + 1 + 1 + 100);
        assertThat(pending()).hasSize(10);
    }

    @Test
    void anAccountNeitherSeesNorWithdrawsAnothersApplications() {
        long id = apply(1500).applicationId();
        Client other = a.account("other");

        refused(APPLICATION_NOT_EXIST, () -> other.call(new WithdrawQuotaApplication(id)));
        assertThat(other.call(new ListQuotaApplications(ALL)).entries()).isEmpty();
        assertThat(inForce()).isEqualTo(1500);
    }

    @Test
    void eachChangeIsRecordedWithItsCredential() {
        long id = apply(5000).applicationId();
        await(operator.applications().approve(id, "For the sale."));
        await(operator.quotas().reset("acme"));
        await(operator.quotas().reset("acme"));

        assertThat(await(operator.changes().list("acme", PageRequest.of(null, null, 3)))
                        .entries())
                .map(entry -> entry.by() + " " + entry.accessKeyId() + ": " + entry.before() + " > " + entry.after())
                .containsExactly(
                        "OPERATOR null: tps 1000, elasticCeiling 1.0, selfServiceMaxTps 2000, maxStoredBytes 10737418240 > the default",
                        "OPERATOR null: pending: 5000 TPS > granted: 5000 TPS (For the sale.)",
                        "ACCESS_KEY " + acme.caller().accessKeyId() + ": null > pending: 5000 TPS");
    }

    private void setQuota(int tps, Integer selfServiceMax) {
        await(operator.quotas().put("acme", new QuotaChange(tps, 1.0, selfServiceMax, null)));
    }

    private Application apply(int tps) {
        return acme.call(new ApplyForQuota(new Ask(tps, null, null, "")));
    }

    private Application reserve(int tps, long start, long end) {
        return acme.call(new ApplyForQuota(new Ask(tps, start, end, "")));
    }

    private List<Application> own() {
        return acme.call(new ListQuotaApplications(ALL)).entries();
    }

    private List<Application> pending() {
        return await(operator.applications().list(null, true, ALL)).entries();
    }

    private int inForce() {
        return await(operator.quotas().usage("acme")).quotaInForce();
    }

    /** What a full bucket admits at one instant. */
    private long admittedInOneSecond() {
        Tally tally = new Tally();
        cluster.advance(5000);
        cluster.together(() -> tally.offer(acme, new Tally.Probe(Operation.BATCH_SEND_MESSAGE, 10), 400));
        cluster.advance(5000);
        return tally.admitted();
    }
}
