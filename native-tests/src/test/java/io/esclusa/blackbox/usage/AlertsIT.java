package io.esclusa.blackbox.usage;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.OperatorClient;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Receiver;
import io.esclusa.blackbox.harness.Wait;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Alerts from two long-lived instances to a webhook on loopback, and what a restart leaves of the figures. */
class AlertsIT {
    private static final Cluster CLUSTER =
            Cluster.start(2, launch -> Receiver.allowed(launch).with("ESCLUSA_LOG_REQUESTS", "DEBUG"));

    private final OperatorClient operator = CLUSTER.a().operator();
    private final Account account = CLUSTER.newAccount();
    private final MnsClient mns = CLUSTER.a().mns(account);

    private record Post(String status, String rule, String account, String queue, double value) {}

    private record Event(String delivery) {}

    private record Events(List<Event> events) {}

    private record Rule(String name, String metric, int forSeconds, boolean enabled) {}

    private record Rules(List<Rule> rules) {}

    @AfterAll
    static void stop() {
        CLUSTER.close();
    }

    @Test
    void aWebhookGetsOnePostWhenAnAlertFiresAndOneWhenItClears() {
        try (Receiver hook = new Receiver()) {
            mns.createQueue("jobs");
            operator.succeed(
                    "PUT",
                    "/admin/alert-rules/deep",
                    Json.of(
                            "{'metric':'BACKLOG','account':'%s','queue':'*','threshold':1,'webhook':'%s/page'}",
                            account.name(), hook.url()));
            assertThat(operator.succeed("GET", "/admin/alert-rules", "")
                            .as(Rules.class)
                            .rules())
                    .containsExactly(new Rule("deep", "BACKLOG", 0, true));

            mns.send("jobs", "one");
            assertThat(hook.awaitPushes(1).get(0).header("ce-type")).isEqualTo("esclusa.alert.firing");
            assertThat(operator.succeed("GET", "/admin/alerts", "").body()).contains("FIRING");
            mns.delete("jobs", mns.take("jobs").text("ReceiptHandle")).expect(204);
            Wait.until(
                    "both events are delivered",
                    () -> operator.succeed("GET", "/admin/alert-events", "")
                            .as(Events.class)
                            .events(),
                    List.of(new Event("DELIVERED"), new Event("DELIVERED"))::equals);

            assertThat(hook.pushes())
                    .map(push -> Json.read(push.body(), Post.class))
                    .containsExactly(
                            new Post("FIRING", "deep", account.name(), "jobs", 1),
                            new Post("CLEARED", "deep", account.name(), "jobs", 0));
            operator.call("DELETE", "/admin/alert-rules/deep").expect(204);
            operator.call("GET", "/admin/alert-rules/deep").expectError(404, "NotFound", "alert rule");
        }
    }

    @Test
    void aRuleWithAnUnknownMetricIsRefusedWithTheKnownOnes() {
        operator.call("PUT", "/admin/alert-rules/bad", Json.of("{'metric':'DEPTH','threshold':1}"))
                .expectError(400, "InvalidArgument", "metric", "BACKLOG");
    }

    @Test
    void theLogTiesARequestIdToItsAccountAndPath() {
        String requestId = mns.receive("missing", 0).problem().requestId();

        Wait.until(
                "the request is in the log",
                () -> CLUSTER.a()
                        .log()
                        .contains("Request %s: GET /queues/missing/messages, account %s, answered 404"
                                .formatted(requestId, account.name())));
    }

    @Test
    void anInstanceThatIsStoppedWritesItsLastSecondFirst() {
        Instance brief = Launch.on(CLUSTER.database()).start();
        try (brief) {
            brief.mns(account).createQueue("last");
            brief.terminate();
            brief.awaitExit();
        }

        Wait.until(
                "the call shows",
                () -> operator.succeed("GET", "/admin/usage/interfaces?seconds=300&account=" + account.name(), "")
                        .body()
                        .contains("CreateQueue"));
    }
}
