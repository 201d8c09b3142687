package io.esclusa.blackbox.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.client.Xml;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** An instance with two database connections, where a leak or a deadlock on the pool shows at once. */
@Order(2)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SmallPoolIT {
    private static final int POOL_SIZE = 2;
    private static final Account DEFAULT = new Account("default", "small-pool-key", "the-secret-of-the-small-pool-key");

    private static final Request READ_ACCOUNT =
            Request.of("GET", "/admin/accounts/default").with("Authorization", "Bearer " + Launch.ADMIN_TOKEN);

    private final Database database = Database.fresh();

    @AutoClose
    private final Instance instance = Launch.on(database)
            .with("QUARKUS_DATASOURCE_REACTIVE_MAX_SIZE", POOL_SIZE)
            .with("ESCLUSA_ACCESS_KEY_ID", DEFAULT.accessKeyId())
            .with("ESCLUSA_ACCESS_KEY_SECRET", DEFAULT.accessKeySecret())
            .start();

    private final MnsClient mns = instance.mns(DEFAULT);
    private final FunctionsClient functions = instance.functions(DEFAULT);

    @Test
    @Order(1)
    void aBurstRightAfterAColdStartAllSucceeds() {
        int clients = 200;
        Request create = functions.request("createQueue", Json.of("{'queue':'burst'}"));
        Request send = mns.sendRequest("burst", "hi");

        try (Load load = new Load(clients, instance.endpoint())) {
            Wait.of(load.run(
                    clients,
                    link -> link.sendAsync(create)
                            .map(created -> created.expect(200))
                            .compose(created -> link.sendAsync(send))
                            .map(sent -> sent.expect(201))));
        }

        assertThat(mns.counts("burst").active()).isEqualTo(clients);
    }

    @Test
    void tenThousandAbortedRequestsLeaveNoConnectionInUse() {
        mns.createQueue("aborted");
        List<Request> kinds = List.of(
                mns.signed(Request.of("GET", "/queues")),
                mns.signed(Request.of("PUT", "/queues/aborted?metaoverride=true", "<Queue/>")),
                mns.receiveRequest("aborted", 30),
                mns.sendRequest("aborted", "hi", Xml.tag("DelaySeconds", 3600)),
                functions.request("createQueue", Json.of("{'queue':'aborted'}")),
                functions.request("receive", Json.of("{'queue':'aborted','waitSeconds':30}")),
                READ_ACCOUNT);
        SplittableRandom random = new SplittableRandom(1);

        try (Load load = new Load(32, instance.endpoint())) {
            Wait.of(load.run(
                    10_000,
                    link -> link.abandon(
                            kinds.get(random.nextInt(kinds.size())), Duration.ofMillis(random.nextInt(10)))));
        }

        Wait.until("it serves again", () -> mns.call("GET", "/queues").status() == 200);
        Wait.until("no transaction is open", () -> database.connectionsWhere("state <> 'idle'") == 0);
        assertThatEveryConnectionOfThePoolCanBeUsed();
        mns.send("aborted", "after");
        assertThat(mns.take("aborted").number("DequeueCount")).isEqualTo(1);
    }

    // A leaked connection looks idle to the database, so make a tenant and the operator wait there at once.
    private void assertThatEveryConnectionOfThePoolCanBeUsed() {
        List<Future<Reply>> calls = database.whileLocking("esclusa.account, esclusa.queue", () -> {
            List<Future<Reply>> blocked = Stream.of(mns.signed(Request.of("GET", "/queues")), READ_ACCOUNT)
                    .map(instance.endpoint()::sendAsync)
                    .toList();
            Wait.until(
                    "the whole pool is at work",
                    () -> database.connectionsWhere("wait_event_type = 'Lock'") == POOL_SIZE);
            return blocked;
        });
        calls.forEach(call -> Wait.of(call).expect(200));
    }
}
