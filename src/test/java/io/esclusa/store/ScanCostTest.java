package io.esclusa.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.Maintain;
import io.esclusa.message.Draft;
import io.esclusa.queue.MessageCounts;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.TestDatabase;
import io.esclusa.rig.TestQueue;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How much a receive reads, counted in buffer pages, which a busy machine does not change. */
class ScanCostTest {
    private static final int PARTS = 50_000;
    private static final String NO_FLOORS = "array_fill(0::bigint, '{33}')";

    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final TestDatabase database = cluster.database();
    private final TestQueue queue = cluster.start().account("acme").queue("orders");

    @ParameterizedTest
    @ValueSource(strings = {"none", "stale", "fresh"})
    void aReceiveAndADeleteReadFewPagesWhateverTheStatistics(String statistics) throws SQLException {
        if (statistics.equals("stale")) {
            database.execute("VACUUM ANALYZE part, payload");
        }
        copyParts(TestQueue.draft("due", 0, 8));
        if (statistics.equals("fresh")) {
            database.execute("ANALYZE part, payload");
        }

        assertThat(pages(receive(NO_FLOORS))).isLessThan(400);
        assertThat(pages("SELECT delete_messages(id, version, ARRAY[now_ms() << 20], '{1}', '{1}') FROM queue"))
                .isLessThan(50);
        assertThat(queue.receive(16)).hasSize(16);
    }

    @Test
    void delayedMessagesOfAHigherPriorityAreNotWalked() throws SQLException {
        copyParts(TestQueue.draft("later", 3600, 1));
        queue.send("due");

        assertThat(pages(receive(NO_FLOORS))).isLessThan(80);
        assertThat(queue.receiveOne().message().body()).isEqualTo("due");
    }

    @Test
    void theFloorSkipsDeadEntriesThatAnOldSnapshotKeeps() throws SQLException {
        copyParts(TestQueue.draft("gone", 0, 8));
        try (Connection backup = database.connect();
                var statement = backup.createStatement()) {
            statement.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT pg_current_xact_id(), count(*) FROM part");
            database.execute("DELETE FROM part");
            cluster.advance(1);
            String floors = database.text(receive(NO_FLOORS).replace("*", "floors"));

            assertThat(pages(receive(NO_FLOORS))).isGreaterThan(500);
            assertThat(pages(receive("'" + floors + "'"))).isLessThan(40);
        }
    }

    @Test
    void theFloorWaitsForASendThatIsSlowToCommit() throws SQLException {
        queue.send("model");
        try (Connection slow = database.connect();
                var statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute(
                    "SELECT send(q.id, q.version, '{8}', '{0}', '{1}', p.starts, ARRAY[p.data]) FROM queue q, payload p");
            queue.delete(queue.receiveOne());
            cluster.advance(500);
            assertThat(queue.receive(1)).isEmpty();
            slow.commit();
        }

        assertThat(queue.receive(1)).hasSize(1);
    }

    @Test
    void nothingIsStrandedWhenTheDatabaseClockIsSetBack() {
        queue.send("first");
        queue.delete(queue.receiveOne());
        cluster.advance(100_000);
        assertThat(queue.receive(1)).isEmpty();

        cluster.setDatabaseClock(cluster.now() - 60_000);
        queue.send("below the floor");
        cluster.advance(2000);

        assertThat(queue.receive(1)).hasSize(1);
    }

    @Test
    void aLargeQueueIsAnsweredFromItsStoredCountWhichMaintenanceRenews() {
        copyParts(Draft.of("m"));
        assertThat(queue.counts()).isEqualTo(new MessageCounts(PARTS + 1, 0, 0));

        queue.receive(10);
        assertThat(queue.counts()).isEqualTo(new MessageCounts(PARTS + 1, 0, 0));

        assertThat(queue.client().call(new Maintain()).counted()).isEqualTo(1);
        assertThat(queue.counts()).isEqualTo(new MessageCounts(PARTS - 9, 10, 0));
    }

    /** Sends one message, and copies its rows. */
    private void copyParts(Draft draft) {
        queue.send(draft);
        database.execute("""
                INSERT INTO payload SELECT queue_id, id - n, starts, dead_from, data FROM payload, generate_series(1, %1$d) n;
                INSERT INTO part (queue_id, payload_id, mask, visible_at, lane, priority)
                SELECT queue_id, payload_id - n, mask, visible_at, lane, priority FROM part, generate_series(1, %1$d) n""".formatted(PARTS));
    }

    private static String receive(String floors) {
        return "SELECT * FROM receive((SELECT id FROM queue), 1, '{c}', '{10}', 1000000, " + floors
                + ", NULL, 1000, 1000)";
    }

    /** The pages that a statement reads on a new connection once it is planned. It is rolled back. */
    private long pages(String sql) throws SQLException {
        try (Connection connection = database.connect();
                var statement = connection.createStatement()) {
            statement.execute("BEGIN; " + sql + "; ROLLBACK; BEGIN");
            try (ResultSet plan = statement.executeQuery("EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) " + sql)) {
                plan.next();
                Matcher blocks = Pattern.compile("\"Shared Hit Blocks\": (\\d+),\\s+\"Shared Read Blocks\": (\\d+)")
                        .matcher(plan.getString(1));
                assertThat(blocks.find()).isTrue();
                return Long.parseLong(blocks.group(1)) + Long.parseLong(blocks.group(2));
            } finally {
                statement.execute("ROLLBACK");
            }
        }
    }
}
