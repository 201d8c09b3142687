package io.esclusa.blackbox.throttle;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.ClusterStatus;
import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.DatabaseLink;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.SlowStore;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** An instance that sheds sooner than by default, over a database that can be slowed. */
class CapacityIT {
    private static final String QUEUE = "orders";
    private static final int QUOTA = 1_000_000;
    private static Database database;
    private static DatabaseLink link;
    private static Instance a;

    @BeforeAll
    static void start() {
        database = Database.fresh();
        link = new DatabaseLink(database);
        a = Launch.on(database)
                .through(link)
                .with("ESCLUSA_CAPACITY_TOLERATED_CALLS", 100)
                .with("ESCLUSA_CAPACITY_GRACE_MILLIS", 0)
                .start();
    }

    @AfterAll
    static void stop() {
        a.close();
        link.close();
    }

    @Test
    void theLimitFallsWhenAnInstanceIsSlowedAndRisesWhenASecondJoins() {
        Account account = accountWithQueue();
        sendUntil("the limit is at the ceiling", account, () -> limit(account) == 2 * QUOTA, a);

        link.slow(Duration.ofMillis(100));
        try (Instance b = Launch.on(database).spawn()) {
            sendUntil("the limit is at the quota", account, () -> limit(account) == QUOTA, a);
            assertThat(status().instances()).hasSize(1);

            b.awaitReady();
            // One reading of both, so that a rise cannot come from the slow instance's report having aged out.
            sendUntil(
                    "the factor has risen beside the slow instance",
                    account,
                    () -> hasRisenBesideASlowOne(status()),
                    a,
                    b);
            assertThat(status().instances())
                    .extracting(ClusterStatus.Report::address)
                    .containsOnly(Ports.LOOPBACK);
        } finally {
            link.heal();
        }
    }

    @Test
    void duringAnOverloadAQuietAccountTheOperatorHealthAndMetricsAreAllAnswered() {
        MnsClient quiet = a.mns(accountWithQueue());
        Request flood = a.mns(accountWithQueue()).sendRequest(QUEUE, "flood");
        SlowStore store = new SlowStore(database);
        store.takeMillis(0, 2);
        List<Reply> refusals = new CopyOnWriteArrayList<>();
        AtomicBoolean flooding = new AtomicBoolean(true);

        try (Load load = new Load(600, a.endpoint())) {
            Future<Void> run = load.runWhile(
                    flooding::get,
                    connection ->
                            connection.sendAsync(flood).map(reply -> reply.status() == 201 || refusals.add(reply)));
            Wait.until("the flood is shed", () -> !refusals.isEmpty());
            Wait.until(
                    "the operator sees it",
                    () -> status().instances().stream().anyMatch(ClusterStatus.Report::shedding));
            for (int i = 0; i < 5; i++) {
                quiet.send(QUEUE, "quiet");
                assertThat(a.isReady()).isTrue();
                a.operator().succeed("GET", "/q/metrics", "");
                a.operator().newAccount();
            }
            flooding.set(false);
            Wait.of(run);
        } finally {
            store.heal();
        }

        assertThat(refusals).allSatisfy(reply -> {
            reply.expectError(429, "TooManyRequests");
            assertThat(reply.header("x-esclusa-throttle")).isEqualTo("capacity");
            assertThat(reply.problem().requestId()).startsWith("02");
        });
    }

    private static boolean hasRisenBesideASlowOne(ClusterStatus status) {
        return status.elasticFactor() > 0.2
                && status.instances().size() == 2
                && status.instances().stream()
                        .anyMatch(report -> report.signals().datastore() == 1);
    }

    /** Two connections to each instance send all the while, each with a pause that keeps it from being a load. */
    private static void sendUntil(String what, Account account, BooleanSupplier condition, Instance... instances) {
        Request send = a.mns(account).sendRequest(QUEUE, "m");
        AtomicBoolean sending = new AtomicBoolean(true);
        LongAdder sent = new LongAdder();
        try (Load load =
                new Load(2, Arrays.stream(instances).map(Instance::endpoint).toArray(Endpoint[]::new))) {
            Future<Void> run = load.runWhile(
                    sending::get,
                    connection -> connection
                            .sendAsync(send)
                            .map(reply -> reply.expect(201))
                            .andThen(reply -> sent.increment())
                            .compose(reply -> Endpoint.VERTX.timer(20)));
            Wait.until(what, () -> sent.sum() > 30 && condition.getAsBoolean());
            sending.set(false);
            Wait.of(run);
        }
    }

    private static Account accountWithQueue() {
        Account account = a.operator().newAccount();
        a.operator().succeed("PUT", "/admin/accounts/" + account.name() + "/quota", Json.of("{'tps':%s}", QUOTA));
        a.mns(account).createQueue(QUEUE);
        return account;
    }

    private static double limit(Account account) {
        return ClusterStatus.limitInForce(a.operator(), account);
    }

    private static ClusterStatus status() {
        return ClusterStatus.read(a.operator());
    }
}
