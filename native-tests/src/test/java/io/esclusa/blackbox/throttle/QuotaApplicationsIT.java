package io.esclusa.blackbox.throttle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.OperatorClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.harness.OnSharedCluster;
import io.esclusa.blackbox.harness.Wait;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class QuotaApplicationsIT extends OnSharedCluster {
    private static final String APPLICATIONS = "/admin/quota-applications";

    private final OperatorClient operator = b.operator();
    private final String accountPath = "/admin/accounts/" + account.name();

    record Application(
            long applicationId, String account, int tps, String status, boolean inForce, String reason, String note) {}

    record Listing(List<Application> applications, String nextMarker) {}

    record Quota(int tps, int selfServiceMaxTps) {}

    record Usage(int quotaInForce) {}

    record Standing(Quota quota, Usage usage) {}

    record Change(long time, String by, String accessKeyId, String kind, String after) {}

    record Changes(List<Change> changes, String nextMarker) {}

    @BeforeEach
    void allowUpTo2000() {
        operator.succeed("PUT", accountPath + "/quota", Json.of("{'tps':1000,'selfServiceMaxTps':2000}"));
    }

    @Test
    void anAccountRaisesItsOwnQuotaUpToTheMaximumAndTheOperatorDecidesAboveIt() {
        assertThat(apply(2000).status()).isEqualTo("GRANTED");
        assertThat(standing()).isEqualTo(new Standing(new Quota(1000, 2000), new Usage(2000)));
        Application modest = apply(3000);
        Application bold = apply(9000);
        assertThat(operator.call("GET", APPLICATIONS + "?status=PENDING&account=" + account.name())
                        .expect(200)
                        .as(Listing.class)
                        .applications())
                .containsExactly(bold, modest);

        decide(modest, "approve", "").expect(200);
        decide(bold, "reject", Json.of("{'note':'Not <b>now</b>, désolé'}")).expect(200);

        assertThat(operator.call("GET", accountPath + "/usage").as(Usage.class).quotaInForce())
                .isEqualTo(3000);
        Listing own = functions
                .call("listQuotaApplications", Json.of("{'pageSize':2}"))
                .expect(200)
                .as(Listing.class);
        assertThat(own.applications()).map(Application::status).containsExactly("REJECTED", "GRANTED");
        assertThat(own.applications().get(0).note()).isEqualTo("Not <b>now</b>, désolé");
        assertThat(functions
                        .call("listQuotaApplications", Json.of("{'marker':'%s'}", own.nextMarker()))
                        .as(Listing.class)
                        .applications())
                .map(Application::status)
                .containsExactly("REPLACED");
        decide(bold, "approve", "{}").expectError(409, "QuotaApplicationClosed", "rejected");

        functions
                .call("withdrawQuotaApplication", Json.of("{'applicationId':%s}", modest.applicationId()))
                .expect(200);
        assertThat(standing().usage().quotaInForce()).isEqualTo(1000);
    }

    @Test
    void aReservationCountsOnlyBetweenItsStartAndItsEnd() {
        long now = System.currentTimeMillis();
        Application later =
                reserve(2000, now + 3_600_000, now + 7_200_000).expect(200).as(Application.class);
        Application running =
                reserve(1500, now - 1000, now + 3_600_000).expect(200).as(Application.class);

        assertThat(List.of(later, running)).map(Application::status).containsOnly("GRANTED");
        assertThat(List.of(later, running)).map(Application::inForce).containsExactly(false, true);
        assertThat(standing().usage().quotaInForce()).isEqualTo(1500);
    }

    @Test
    void aCappedAccountThatIsBeingRefusedCanApplyButNotUndoTheCap() {
        apply(2000);
        operator.capQuota(account, 1);
        Wait.until("a refusal", () -> functions.call("listQueues", "{}").status() == 429);

        assertThat(apply(2000).status()).isEqualTo("PENDING");
        assertThat(standing().usage().quotaInForce()).isEqualTo(1);
    }

    @Test
    void changesAreOnRecordWithTheirTimeAndCredential() {
        decide(apply(5000), "approve", "{}").expect(200);

        Reply reply =
                operator.call("GET", "/admin/changes?account=" + account.name()).expect(200);

        List<Change> changes = reply.as(Changes.class).changes();
        assertThat(changes)
                .map(change -> change.kind() + " by " + change.by())
                .containsExactly(
                        "quota-application by OPERATOR",
                        "quota-application by ACCESS_KEY",
                        "quota by OPERATOR",
                        "access-key by OPERATOR",
                        "account by OPERATOR");
        assertThat(changes.get(1).accessKeyId()).isEqualTo(account.accessKeyId());
        assertThat(changes.get(0).time()).isCloseTo(System.currentTimeMillis(), within(600_000L));
        assertThat(reply.body()).doesNotContain(account.accessKeySecret());
        assertThat(operator.call("GET", "/admin/changes?pageSize=1")
                        .as(Changes.class)
                        .nextMarker())
                .isNotEmpty();
    }

    @Test
    void badRequestsAreRefusedByNameAndFileNothing() {
        long now = System.currentTimeMillis();
        functions.call("applyForQuota", "{}").expectError(400, "InvalidArgument", "tps");
        functions.call("applyForQuota", Json.of("{'tps':1000}")).expectError(400, "InvalidArgument", "above 1000");
        functions
                .call("applyForQuota", Json.of("{'tps':1500,'reason':'a\\u0000b'}"))
                .expectError(400, "InvalidArgument", "reason");
        reserve(1500, now / 1000, now / 1000 + 3600).expectError(400, "InvalidArgument", "milliseconds");
        reserve(1500, now + 5000, now + 5000).expectError(400, "InvalidArgument", "endTime");
        reserve(1500, now, Long.MAX_VALUE).expectError(400, "InvalidArgument", "31 days");
        reserve(1500, now * 1000, now * 1000 + 1).expectError(400, "InvalidArgument", "366 days");
        functions
                .call("withdrawQuotaApplication", Json.of("{'applicationId':0}"))
                .expectError(404, "QuotaApplicationNotExist");
        operator.call("POST", APPLICATIONS + "/0/approve", "{}").expectError(404, "QuotaApplicationNotExist");
        operator.call("POST", APPLICATIONS + "/first/approve", "{}").expectError(404, "NotFound");
        operator.call("GET", APPLICATIONS + "?status=open").expectError(400, "InvalidArgument", "status");
        operator.call("GET", "/admin/changes?marker=x").expectError(400, "InvalidArgument", "marker");

        assertThat(functions
                        .call("listQuotaApplications", "{}")
                        .as(Listing.class)
                        .applications())
                .isEmpty();
    }

    private Application apply(int tps) {
        return functions
                .call("applyForQuota", Json.of("{'tps':%s,'reason':'A sale'}", tps))
                .expect(200)
                .as(Application.class);
    }

    private Reply reserve(int tps, long start, long end) {
        return functions.call("reserveQuota", Json.of("{'tps':%s,'startTime':%s,'endTime':%s}", tps, start, end));
    }

    private Reply decide(Application application, String decision, String body) {
        return operator.call("POST", APPLICATIONS + "/" + application.applicationId() + "/" + decision, body);
    }

    private Standing standing() {
        return b.functions(account).call("getQuota", "{}").expect(200).as(Standing.class);
    }
}
