package io.esclusa.blackbox.throttle;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.client.Xml;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Wait;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The guard against abnormal consumption, over three real processes. */
class ConsumerGuardIT {
    private static final String QUEUE = "orders";

    private record Status(
            String queue, String accessKeyId, String consumerId, boolean throttled, String reason, long undeleted) {}

    private record Statuses(List<Status> consumers) {}

    @Test
    void aConsumerSpreadOverInstancesThatRestartIsMarkedAtTheSameCountAndCanBeReleased() {
        // The rate trigger is out of the way, so that the test need not pace its receives.
        try (Cluster cluster = Cluster.start(3, launch -> launch.with("ESCLUSA_CONSUMPTION_MAX_RATE", 100_000))) {
            Account account = cluster.newAccount();
            Instance third = cluster.instances().get(2);
            String path = "/admin/accounts/" + account.name();
            fill(cluster.a().mns(account));

            take(cluster, account, 2500);
            third.kill();
            third.restart();
            take(cluster, account, 2499);
            Status free = Wait.until("all count", () -> status(third, path), status -> status.undeleted() == 4999);
            assertThat(free.throttled()).isFalse();

            take(cluster, account, 1);
            assertThat(Wait.until("it is marked", () -> status(third, path), Status::throttled))
                    .isEqualTo(new Status(QUEUE, account.accessKeyId(), "hoarder", true, "COUNT", 5000));

            checkOnlyTheHoarderIsSlowed(cluster.b(), account);
            third.operator().succeed("PUT", path + "/guard?queue=" + QUEUE, Json.of("{'mode':'OBSERVE'}"));
            assertThat(receive(cluster.a(), account, 16).xml().children()).hasSize(16);
            third.operator().succeed("DELETE", path + "/guard?queue=" + QUEUE, "");

            third.operator()
                    .succeed(
                            "POST",
                            path + "/consumers/release",
                            Json.of(
                                    "{'queue':'%s','accessKeyId':'%s','consumerId':'hoarder','exemptSeconds':60}",
                                    QUEUE, account.accessKeyId()));
            assertThat(receive(cluster.b(), account, 16).xml().children()).hasSize(16);
        }
    }

    private static void checkOnlyTheHoarderIsSlowed(Instance instance, Account account) {
        String hoarder = Json.of("{'queue':'%s','maxMessages':16,'consumerId':'hoarder'}", QUEUE);
        Reply refusal;
        try (Load load = new Load(8, instance.endpoint())) {
            refusal = load.send(40, instance.functions(account).request("batchReceive", hoarder)).stream()
                    .filter(reply -> reply.status() != 200)
                    .findFirst()
                    .orElseThrow();
        }

        refusal.expectError(429, "TooManyRequests");
        assertThat(refusal.header("x-esclusa-throttle")).isEqualTo("abnormal-consumption");
        assertThat(instance.functions(account).batchReceive(QUEUE, 16)).hasSize(16);
    }

    private static void fill(MnsClient mns) {
        mns.createQueue(QUEUE, Xml.tag("VisibilityTimeout", "43200"));
        String batch = Xml.tag("Messages", MnsClient.message("m").repeat(16));
        try (Load load = new Load(4, mns.endpoint())) {
            load.send(400, mns.signed(Request.of("POST", MnsClient.messagesOf(QUEUE), batch)))
                    .forEach(reply -> reply.expect(201));
        }
    }

    private static void take(Cluster cluster, Account account, int messages) {
        int left = messages;
        for (int turn = 0; left > 0; turn++) {
            left -= receive(cluster.instances().get(turn % 3), account, Math.min(16, left))
                    .xml()
                    .children()
                    .size();
        }
    }

    private static Reply receive(Instance instance, Account account, int wanted) {
        return instance.mns(account)
                .call(Request.of("GET", MnsClient.messagesOf(QUEUE) + "?numOfMessages=" + wanted)
                        .with("x-mns-consumer-id", "hoarder"))
                .expect(200);
    }

    private static Status status(Instance instance, String accountPath) {
        return instance.operator()
                .succeed("GET", accountPath + "/consumers", "")
                .as(Statuses.class)
                .consumers()
                .get(0);
    }
}
