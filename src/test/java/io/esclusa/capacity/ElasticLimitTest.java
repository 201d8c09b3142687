package io.esclusa.capacity;

import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Tally.Probe.SEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.esclusa.db.Statement;
import io.esclusa.quota.QuotaChange;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.ManualLoop;
import io.esclusa.rig.Traffic;
import io.esclusa.throttle.Policy;
import io.esclusa.throttle.Throttled;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ElasticLimitTest {
    private static final Statement ANY_STATEMENT = new Statement("SELECT 1");
    private static final int TICK_MILLIS = 100;

    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Instance a = cluster.start("hold.max-millis=0");
    private final Client client = a.account("acme");
    private final Sender sender = new Sender(client, SEND);

    @BeforeEach
    void setAQuotaWithTheDefaultCeiling() {
        setQuota(1000, null);
    }

    @Test
    void anIdleClusterPassesHalfAgainTheQuotaAndCutsThreeTimesItToTheCeiling() {
        for (int perSecond = 500; perSecond <= 1500; perSecond += 250) {
            new Traffic(cluster, 20).add(perSecond, sender::call).run(2000);
        }
        assertThat(sender.refusals()).isEmpty();

        Traffic triple = new Traffic(cluster, 20).add(3000, sender::call);
        triple.run(3000);
        sender.forget();
        triple.run(5000);

        assertThat(sender.served()).isCloseTo(10_000, within(100L));
        assertThat(sender.refusals()).extracting(Throttled::policy).containsOnly(Policy.QUOTA);
    }

    @Test
    void anAccountWithTheDefaultQuotaStartsAtTheDefaultCeiling() {
        await(a.engine().operator().accounts().put("plain"));

        assertThat(await(a.engine().operator().quotas().usage("plain")).limitInForce())
                .isEqualTo(40_000);
    }

    @Test
    void theLimitFallsWhenTheDatabaseIsSlowedAndReturnsWithoutSwingingWhenItHeals() {
        assertThat(limitsWhileStatementsTake(1, 2000)).containsOnly(2000.0);

        List<Double> slowed = limitsWhileStatementsTake(50, 8000);
        assertThat(slowed).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(slowed.get(2000 / TICK_MILLIS - 1)).isEqualTo(1000);

        List<Double> healed = limitsWhileStatementsTake(1, 10_000);
        assertThat(healed).isSorted().endsWith(2000.0);
    }

    @Test
    void aHardCapStaysWhereItIsUnderPressure() {
        setQuota(1000, 1.0);

        assertThat(limitsWhileStatementsTake(1, 2000)).containsOnly(1000.0);
        assertThat(limitsWhileStatementsTake(50, 2000)).containsOnly(1000.0);
    }

    @Test
    void theReportOfADeadInstanceAgesOut() {
        slowTheDatabaseUntilTheLimitIsDown();

        cluster.kill(a);
        cluster.advance(3000);
        assertThat(limit()).isEqualTo(2000);
        assertThat(status().instances()).hasSize(1);

        cluster.advance(27_000);
        assertThat(status().instances()).isEmpty();
        new Traffic(cluster, 100)
                .add(10, new Sender(client.on(cluster.start()), SEND)::call)
                .run(500);
        assertThat(cluster.database().number("SELECT count(*) FROM instance_report"))
                .isEqualTo(1);
    }

    @Test
    void aColdInstanceStartsFromTheClustersValue() {
        slowTheDatabaseUntilTheLimitIsDown();

        new Traffic(cluster, 50)
                .add(500, new Sender(client.on(cluster.start()), SEND)::call)
                .run(1000);

        assertThat(status().instances()).hasSize(2).allMatch(report -> report.headroom() == 0);
        assertThat(limit()).isEqualTo(1000);
    }

    @Test
    void theLimitRisesWhenASecondInstanceTakesHalfOfASaturatedOnesTraffic() {
        Sender onA = new Sender(client, new Machine(a.engine().loop(), 800).send());
        new Traffic(cluster, 50).add(1200, onA::call).run(4000);
        assertThat(limit()).isEqualTo(1000);
        assertThat(status().instances())
                .singleElement()
                .matches(report -> report.signals().queue() == 1);

        Instance b = cluster.start();
        Sender onB = new Sender(client.on(b), new Machine(b.engine().loop(), 800).send());
        new Traffic(cluster, 50).add(600, onA::call).add(600, onB::call).run(14_000);

        assertThat(limit()).isEqualTo(2000);
        assertThat(status().elasticFactor()).isEqualTo(1);
        assertThat(status().instances()).hasSize(2).allMatch(report -> report.pressure() < 0.5);
    }

    @Test
    void reportsCostAStatementASecondUnderTrafficAndNoneForLoneCallsOrNoCalls() {
        long before = reports();
        new Traffic(cluster, 5000).add(0.2, sender::call).run(60_000);
        assertThat(reports()).isEqualTo(before);

        new Traffic(cluster, 50).add(500, sender::call).run(10_000);
        cluster.advance(600_000);

        assertThat(reports() - before).isEqualTo(10);
    }

    /** The other statements on these connections are the writes of usage, which here leave one row each. */
    private long reports() {
        return a.engine().datastores().side().transactions()
                - cluster.database().number("SELECT count(*) FROM usage_sample");
    }

    @Test
    void holdsGrowWithTheInstancesPressure() {
        Instance holding = cluster.start();
        Client capped = holding.account("capped", 100);
        Sender excess = new Sender(capped, SEND);
        Traffic traffic = new Traffic(cluster, 50).add(400, excess::call);
        double atEase = meanHold(traffic, excess);

        traffic.add(
                1500,
                new Sender(holding.account("busy"), new Machine(holding.engine().loop(), 800).send())::call);

        assertThat(meanHold(traffic, excess) / atEase).isCloseTo(2, within(0.3));
    }

    private static double meanHold(Traffic traffic, Sender excess) {
        traffic.run(4000);
        excess.forget();
        traffic.run(500);
        return excess.refusals().stream()
                .mapToInt(Throttled::heldMillis)
                .average()
                .orElseThrow();
    }

    private void slowTheDatabaseUntilTheLimitIsDown() {
        limitsWhileStatementsTake(1, 1000);
        assertThat(limitsWhileStatementsTake(50, 2000)).endsWith(1000.0);
    }

    /** In each tick one call is made, and the clocks move on while its statement is in flight. */
    private List<Double> limitsWhileStatementsTake(int statementMillis, int forMillis) {
        List<Double> limits = new ArrayList<>();
        for (int elapsed = 0; elapsed < forMillis; elapsed += TICK_MILLIS) {
            cluster.together(sender::call);
            cluster.settle();
            cluster.together(() -> {
                a.engine().datastores().hot().run(ANY_STATEMENT, Tuple.tuple());
                ((ManualLoop) a.engine().loop()).advance(statementMillis);
            });
            cluster.setDatabaseClock(cluster.now() + statementMillis);
            cluster.advance(TICK_MILLIS - statementMillis);
            limits.add(limit());
        }
        return limits;
    }

    private void setQuota(int tps, Double elasticCeiling) {
        await(a.engine().operator().quotas().put("acme", new QuotaChange(tps, elasticCeiling, null, null)));
    }

    private double limit() {
        return await(a.engine().operator().quotas().usage("acme")).limitInForce();
    }

    private ClusterStatus status() {
        return await(a.engine().operator().cluster().status());
    }
}
