package io.esclusa.store;

import static io.esclusa.rig.Futures.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.BatchDeleteMessage;
import io.esclusa.command.ReceiveMessages;
import io.esclusa.command.SendMessage;
import io.esclusa.message.Delivery;
import io.esclusa.message.Draft;
import io.esclusa.message.FailedDelete;
import io.esclusa.message.SendOutcome;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.TestQueue;
import io.vertx.core.Future;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConcurrencyTest {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final List<Instance> instances =
            List.of(cluster.start(), cluster.start(), cluster.start(), cluster.start());
    private final Client client = instances.get(0).account("acme");
    private final TestQueue queue = client.queue("orders");

    @Test
    void noMessageIsLeasedTwiceAtOnce() {
        queue.fill(3000);

        for (int round = 1; round <= 3; round++) {
            List<Delivery> deliveries = receiveEverythingAtOnce(3000);

            assertThat(deliveries.stream()
                            .map(delivery -> delivery.message().body())
                            .distinct()
                            .count())
                    .isEqualTo(3000);
            assertThat(deliveries).hasSize(3000);
            assertThat(deliveries.stream().map(delivery -> delivery.message().dequeueCount()))
                    .containsOnly(round);
            cluster.advance(30_000);
        }
    }

    @Test
    void concurrentDeletesInAnyOrderLeaveNoRowsAndDoNotDeadlock() {
        queue.fill(4000);
        List<Delivery> deliveries = receiveEverythingAtOnce(4000);
        Collections.shuffle(deliveries, new Random(7));
        cluster.database().execute("SELECT pg_stat_reset()");

        List<Future<List<FailedDelete>>> deletes = new ArrayList<>();
        for (int i = 0; i < deliveries.size(); i += 4) {
            Client via = client.on(instances.get(i / 4 % instances.size()));
            deletes.add(
                    via.start(new BatchDeleteMessage(queue.name(), TestQueue.handles(deliveries.subList(i, i + 4)))));
        }

        assertThat(deletes).allSatisfy(delete -> assertThat(await(delete)).isEmpty());
        assertThat(cluster.database().number("SELECT (SELECT count(*) FROM part) + (SELECT count(*) FROM payload)"))
                .isZero();
        assertThat(cluster.database().number("SELECT sum(deadlocks) FROM pg_stat_database"))
                .isZero();
    }

    @Test
    void aReceiveThatMeetsALockedPartLooksAgainInsteadOfReportingAnEmptyQueue() throws SQLException {
        queue.fill(2);
        Future<List<Delivery>> receive;
        try (Connection other = cluster.database().connect();
                var statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("SELECT FROM part FOR UPDATE");
            receive = queue.poll(0);
            cluster.advance(10);
            assertThat(receive.isComplete()).isFalse();
            other.rollback();
        }

        cluster.advance(10);

        assertThat(await(receive)).hasSize(1);
    }

    @Test
    void sendsThatArriveTogetherShareOneCommitAndFewRows() {
        TestQueue direct = queue.on(cluster.start("quota.draw-ahead-millis=0"));
        direct.send("warm");
        direct.delete(direct.receiveOne());

        cluster.together(() -> IntStream.range(0, 126)
                .forEach(i -> direct.client().start(new SendMessage(queue.name(), Draft.of("m" + i)))));
        cluster.settle();

        assertThat(queue.counts().active()).isEqualTo(126);
        assertThat(cluster.database().number("SELECT count(*) FROM payload")).isEqualTo(2);
        assertThat(cluster.database().number("SELECT count(DISTINCT xmin::text) FROM payload"))
                .isEqualTo(1);
    }

    @Test
    void aSendThatTheDatabaseRejectsDoesNotFailItsNeighbours() {
        queue.send("warm");
        cluster.database().execute("ALTER TABLE part ADD CONSTRAINT unlucky CHECK (priority <> 13)");
        try {
            List<Future<SendOutcome.Sent>> sends = cluster.onLoop(() -> IntStream.rangeClosed(1, 16)
                    .mapToObj(
                            priority -> client.start(new SendMessage(queue.name(), TestQueue.draft("m", 0, priority))))
                    .toList());
            cluster.settle();

            assertThat(sends.stream().filter(Future::failed)).containsExactly(sends.get(12));
            assertThat(queue.counts().active()).isEqualTo(16);
        } finally {
            cluster.database().execute("ALTER TABLE part DROP CONSTRAINT unlucky");
        }
    }

    /** Consumers on every instance race for the messages, each receiving again as soon as it is answered. */
    private List<Delivery> receiveEverythingAtOnce(int expected) {
        List<Delivery> all = Collections.synchronizedList(new ArrayList<>());
        for (int consumer = 0; consumer < 24; consumer++) {
            keepReceiving(client.on(instances.get(consumer % instances.size())), consumer, all);
        }
        for (int i = 0; i < 1000 && all.size() < expected; i++) {
            cluster.advance(1);
        }
        cluster.advance(500);
        return new ArrayList<>(all);
    }

    private void keepReceiving(Client via, int consumer, List<Delivery> all) {
        via.start(new ReceiveMessages(queue.name(), 1 + consumer % 16, 0, "c" + consumer))
                .onSuccess(deliveries -> {
                    if (all.addAll(deliveries)) {
                        keepReceiving(via, consumer, all);
                    }
                });
    }
}
