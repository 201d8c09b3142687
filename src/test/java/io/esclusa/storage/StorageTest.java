package io.esclusa.storage;

import static io.esclusa.error.ErrorCode.STORAGE_LIMIT_EXCEEDED;
import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Futures.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.DeleteQueue;
import io.esclusa.command.SendMessage;
import io.esclusa.message.Draft;
import io.esclusa.queue.MessageCounts;
import io.esclusa.quota.QuotaChange;
import io.esclusa.rig.Attributes;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.TestQueue;
import io.esclusa.rig.TestTopic;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StorageTest {
    private static final String BODY = "x".repeat(1000);

    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Instance a = cluster.start();
    private final Instance b = cluster.start();
    private final Client acme = a.account("acme");
    private final TestQueue queue = acme.queue("orders");

    @Test
    void sendsAreRefusedFromTheLimitOnAndWorkAgainOnceTheBacklogIsConsumed() {
        queue.send(BODY);
        long each = stored();
        assertThat(each).isBetween(1000L, 1100L);
        limit(10 * each + 1);
        for (int i = 0; i < 10; i++) {
            queue.send(BODY);
        }

        assertThat(refused(STORAGE_LIMIT_EXCEEDED, () -> queue.send(BODY)))
                .hasMessageContainingAll("maxStoredBytes", "" + (10 * each + 1), "" + 11 * each);
        refused(STORAGE_LIMIT_EXCEEDED, () -> queue.on(b).fill(2));
        a.account("other").queue("orders").send(BODY);

        queue.on(b).delete(queue.receiveOne());
        cluster.advance(200);
        queue.send(BODY);
        assertThat(queue.counts().active()).isEqualTo(11);
    }

    @Test
    void aRefusedSendCostsNoQuotaAndAFloodOfThemNoDatabaseWork() {
        limit(0);
        refused(STORAGE_LIMIT_EXCEEDED, () -> queue.send(BODY));
        long before = a.engine().datastores().hot().transactions();
        for (int i = 0; i < 100; i++) {
            refused(STORAGE_LIMIT_EXCEEDED, () -> queue.send(BODY));
        }
        assertThat(a.engine().datastores().hot().transactions()).isEqualTo(before);
        cluster.advance(1000);
        assertThat(await(b.engine().operator().quotas().usage("acme")).tps()).isZero();
    }

    @Test
    void aWideTopicStopsAtThePublishThatCrossesTheLimit() {
        TestTopic topic = TestTopic.create(acme, "news");
        for (int i = 0; i < 20; i++) {
            topic.subscribeQueue("copy" + i, null, "SIMPLIFIED");
        }
        limit(100_000);

        for (int i = 0; i < 30; i++) {
            await(acme.start(topic.message(BODY, null)).otherwiseEmpty());
        }

        cluster.advance(1000);
        assertThat(stored()).isBetween(100_000L, 122_000L);
    }

    @Test
    void instancesThatShareTheRoomOrLiveForOneCallStopNearTheLimit() {
        limit(50_000);
        List<Instance> lasting = List.of(a, b, cluster.start());
        for (int i = 0; i < 120; i++) {
            Instance instance = i % 10 == 0 ? cluster.start() : lasting.get(i % 3);
            await(acme.on(instance)
                    .start(new SendMessage(queue.name(), Draft.of(BODY)))
                    .otherwiseEmpty());
        }
        assertThat(stored()).isBetween(50_000L, 62_500L);
    }

    @Test
    void anAccountThatConsumesWhatItSendsIsNeverRefusedHoweverMuchPassesThrough() {
        limit(2500);
        for (int i = 0; i < 50; i++) {
            queue.send(BODY);
            queue.on(b).send(BODY);
            assertThat(queue.deleteAll(queue.receive(2))).isEmpty();
        }
        assertThat(stored()).isZero();
    }

    @Test
    void sendsFarBelowTheLimitWriteNothingForIt() {
        queue.send(BODY);
        String version = "SELECT xmin::text FROM stored_total";
        String before = cluster.database().text(version);
        for (int i = 0; i < 40; i++) {
            cluster.advance(100);
            queue.send(BODY);
        }
        assertThat(cluster.database().text(version)).isEqualTo(before);
    }

    @Test
    void expiredMessagesAndDeletedQueuesFreeTheirRoomWithoutHousekeeping() {
        TestQueue brief = acme.queue("brief", Attributes.defaults().retention(60));
        brief.send(BODY);
        queue.send(BODY);
        limit(1500);
        refused(STORAGE_LIMIT_EXCEEDED, () -> queue.send(BODY));

        cluster.advance(60_000);
        queue.send(BODY);
        refused(STORAGE_LIMIT_EXCEEDED, () -> brief.send(BODY));
        acme.call(new DeleteQueue(queue.name()));
        cluster.advance(200);
        brief.send(BODY);
    }

    @Test
    void theFigureStaysExactWhileALargeBacklogGrowsIsConsumedAnywhereAndExpires() {
        queue.change(Attributes.defaults().retention(100));
        SplittableRandom random = new SplittableRandom(7);
        for (int round = 0; round < 30; round++) {
            backlog(round == 0 ? 60_000 : random.nextInt(3000));
            cluster.advance(500 + random.nextInt(9000));
            assertThat(stored()).as("round %d", round).isEqualTo(trueBytes(100));
            cluster.database()
                    .execute("DELETE FROM payload WHERE id %% 5003 = %d OR id %% 8000 BETWEEN %2$d AND %2$d + 300"
                            .formatted(random.nextInt(5003), random.nextInt(24_000)));
        }
        assertThat(cluster.database().number("SELECT count(*) FROM stored_span"))
                .isBetween(5L, 100L);
    }

    @Test
    void aMeasuredBacklogIsNotReadAgain() {
        backlog(10_000);
        cluster.advance(2000);
        stored();
        String rowsRead = "SELECT work FROM queue, measure_queue(id, 0, 50000, now_ms())";
        assertThat(cluster.database().number(rowsRead)).isLessThan(10);
        cluster.database().execute("DELETE FROM payload WHERE id = (SELECT min(id) FROM payload)");
        assertThat(cluster.database().number(rowsRead)).isBetween(1999L, 2010L);
    }

    @Test
    void aDeleteThatCommitsAfterAMeasurementMissedItIsMadeUpFor() throws Exception {
        backlog(5000);
        cluster.advance(2000);
        try (var slow = cluster.database().connect();
                var statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute("DELETE FROM payload WHERE id = (SELECT min(id) FROM payload)");
            stored();
            slow.commit();
        }
        cluster.advance(10_000);
        assertThat(stored()).isEqualTo(trueBytes(100));
    }

    @Test
    void aQueueThatIsBeingDeletedNeitherBlocksNorFailsAMeasurement() throws Exception {
        backlog(5000);
        cluster.advance(2000);
        try (var deleting = cluster.database().connect();
                var statement = deleting.createStatement()) {
            deleting.setAutoCommit(false);
            statement.execute("DELETE FROM queue");
            assertThat(stored()).isEqualTo(trueBytes(100));
            deleting.commit();
        }
        cluster.advance(500);
        assertThat(stored()).isZero();
    }

    @Test
    void aDeadLetterThatLandsInAMeasuredBacklogIsCounted() {
        TestQueue source =
                acme.queue("source", Attributes.defaults().visibility(5).deadLetters("orders", 1));
        backlog(300);
        cluster.advance(400);
        source.send(BODY);
        source.receiveOne();
        cluster.advance(5000);
        long before = stored();

        assertThat(source.receive(1)).isEmpty();
        cluster.advance(500);

        assertThat(source.counts()).isEqualTo(MessageCounts.NONE);
        assertThat(stored()).isEqualTo(before);
    }

    /** Payloads of mixed sizes, spread over the next 300 ms. Measuring does not look at parts. */
    private void backlog(int payloads) {
        cluster.database().execute("""
                INSERT INTO payload (queue_id, id, starts, data)
                SELECT id, new_payload_id(now_ms() + n * 300 / %1$d), '{0}', repeat('x', n %% 50 + 1)::bytea
                FROM queue, generate_series(1, %1$d) n WHERE name = 'orders'""".formatted(payloads));
    }

    private long trueBytes(int retentionSeconds) {
        return cluster.database()
                .number("SELECT coalesce(sum(length(data)), 0) FROM payload WHERE id >= oldest_payload_id(%d, now_ms())"
                        .formatted(retentionSeconds));
    }

    /** Every instance obeys a new limit within a second. */
    private void limit(long bytes) {
        await(a.engine().operator().quotas().put("acme", new QuotaChange(10_000_000, 1.0, null, bytes)));
        cluster.advance(1000);
    }

    private long stored() {
        return await(b.engine().operator().quotas().usage("acme")).storedBytes();
    }
}
