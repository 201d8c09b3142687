package io.esclusa.bench;

import io.esclusa.rig.Futures;
import io.esclusa.storage.StoredBytes;
import java.util.Arrays;

/** What it costs to measure an account's stored bytes. Each message is a payload of its own, which is the worst case. */
public final class LargeBacklog {
    private LargeBacklog() {}

    /** The argument is the number of messages: 10 million if left out. */
    public static void main(String[] arguments) throws Exception {
        int messages = arguments.length == 0 ? 10_000_000 : Integer.parseInt(arguments[0]);
        try (BenchDatabase database = new BenchDatabase()) {
            database.execute("""
                    ALTER TABLE payload SET UNLOGGED, SET (autovacuum_enabled = off);
                    INSERT INTO queue (id, version, account_id, name, delay_seconds, maximum_message_size, retention_seconds,
                                       visibility_seconds, polling_wait_seconds, logging_enabled, max_receive_count,
                                       created_at, modified_at)
                    VALUES (1, 0, 1, 'backlog', 0, 65536, 604800, 30, 0, false, 0, 0, 0);
                    INSERT INTO payload (queue_id, id, starts, data)
                    SELECT 1, ((SELECT now_ms()) - 3600000 << 20) + n, '{0, 32}', repeat('x', 32)::bytea
                    FROM (SELECT generate_series(1, %d) AS n) numbers""".formatted(messages));
            StoredBytes meter = new StoredBytes(database.newNode().datastore());
            System.out.printf(
                    "%,d messages, never measured: %,.0f ms%n", messages, millisToMeasure(meter, 32L * messages));
            double[] millis = new double[9];
            for (int i = 0; i < millis.length; i++) {
                consume(database, 1000);
                messages -= 1000;
                Thread.sleep(550);
                millis[i] = millisToMeasure(meter, 32L * messages);
            }
            Arrays.sort(millis);
            System.out.printf("after 1,000 more are consumed: median %.1f ms, longest %.1f ms%n", millis[4], millis[8]);
        }
    }

    private static void consume(BenchDatabase database, int messages) {
        database.execute("""
                DELETE FROM payload WHERE queue_id = 1
                   AND id = ANY (ARRAY(SELECT id FROM payload ORDER BY queue_id, id LIMIT %d))""".formatted(messages));
    }

    private static double millisToMeasure(StoredBytes meter, long expected) {
        long start = System.nanoTime();
        long found = Futures.await(meter.of(BenchDatabase.ACCOUNT));
        if (found != expected) {
            throw new AssertionError("Measured " + found + " bytes, but " + expected + " are stored");
        }
        return (System.nanoTime() - start) / 1e6;
    }
}
