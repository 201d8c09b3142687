package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.FunctionsClient.Send;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.DatabaseLink;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DrainIT {
    private static final int SIGTERM_EXIT = 143;

    private final Database database = Database.fresh();

    @Test
    void waitingAndHeldCallsAreAnsweredAtOnce() {
        Launch longHolds = Launch.on(database)
                .with("ESCLUSA_HOLD_MIN_MILLIS", 60_000)
                .with("ESCLUSA_HOLD_USUAL_MAX_MILLIS", 60_000)
                .with("ESCLUSA_HOLD_MAX_MILLIS", 60_000);
        try (Instance server = longHolds.start()) {
            Account patient = server.operator().newAccount();
            Account greedy = server.operator().newAccount();
            server.mns(patient).createQueue("q");
            server.mns(greedy).createQueue("q");
            server.operator().capQuota(greedy, 1);
            Endpoint endpoint = server.endpoint();
            Future<Reply> xmlPoll = endpoint.sendAsync(server.mns(patient).receiveRequest("q", 30));
            Future<Reply> jsonPoll = endpoint.sendAsync(
                    server.functions(patient).request("receive", Json.of("{'queue':'q','waitSeconds':30}")));
            List<Future<Reply>> sends = Stream.generate(
                            () -> endpoint.sendAsync(server.mns(greedy).sendRequest("q", "more")))
                    .limit(20)
                    .toList();
            Wait.of(Future.any(sends));
            Wait.until("a poll waits", () -> database.connectionsWhere("query like 'LISTEN%'") == 1);
            server.operator().newAccount();

            server.terminate();

            Wait.of(xmlPoll).expectError(404, "MessageNotExist");
            assertThat(Wait.of(jsonPoll)
                            .expect(200)
                            .as(FunctionsClient.Messages.class)
                            .messages())
                    .isEmpty();
            assertThat(Wait.of(xmlPoll).took()).isLessThan(Duration.ofSeconds(30));
            assertThat(sends.stream().map(send -> Wait.of(send).status())).containsOnly(201, 429);
            assertThat(server.awaitExit()).isEqualTo(SIGTERM_EXIT);
            assertThat(server.log()).doesNotContain("ERROR", "WARN");
        }
    }

    @Test
    void sendsInFlightFinishAndExactlyTheAcknowledgedOnesAreKept() {
        Set<String> acknowledged = ConcurrentHashMap.newKeySet();
        AtomicInteger count = new AtomicInteger();
        try (DatabaseLink link = new DatabaseLink(database);
                Instance server = Launch.on(database).through(link).start();
                Load load = new Load(16, server.endpoint())) {
            Account account = server.operator().newAccount();
            FunctionsClient functions = server.functions(account);
            functions.createQueue("q");
            // With slow answers, the signal finds sends that are committed but not yet acknowledged.
            link.slow(Duration.ofMillis(200));
            AtomicBoolean open = new AtomicBoolean(true);
            Future<Void> sending = load.runWhile(open::get, connection -> {
                int number = count.incrementAndGet();
                String body = "m" + number;
                Request send = number % 2 == 0
                        ? functions.request("send", new Send("q", body))
                        : server.mns(account).sendRequest("q", body);
                return connection
                        .sendAsync(send)
                        .map(reply -> reply.status() < 300 && acknowledged.add(body))
                        .otherwise(false)
                        .onSuccess(accepted -> open.compareAndSet(true, accepted));
            });
            Wait.until("sends are flowing", () -> acknowledged.size() > 32);

            server.terminate();
            server.awaitExit();
            Wait.of(sending);
            link.heal();
            server.restart();

            List<String> kept = Stream.generate(() -> functions.batchReceive("q", 16))
                    .takeWhile(batch -> !batch.isEmpty())
                    .flatMap(List::stream)
                    .map(FunctionsClient.Message::body)
                    .toList();
            assertThat(kept).containsExactlyInAnyOrderElementsOf(acknowledged);
        }
    }
}
