package io.esclusa.bench;

import com.sun.management.ThreadMXBean;
import io.esclusa.call.Call;
import io.esclusa.call.Caller;
import io.esclusa.call.Hangup;
import io.esclusa.call.Operation;
import io.esclusa.call.Work;
import io.esclusa.loop.Loop;
import io.esclusa.page.PageRequest;
import io.esclusa.quota.QuotaSettings;
import io.esclusa.rig.Futures;
import io.esclusa.rig.TestSettings;
import io.esclusa.usage.Figures;
import io.esclusa.usage.Recent;
import io.esclusa.usage.Recorder;
import io.esclusa.usage.ResourceUsage;
import io.vertx.core.Future;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What it costs to count a call, and to list 1,000 busy queues. */
public final class UsageCost {
    private static final int QUEUES = 1000;
    private static final int CALLS = 2_000_000;

    private UsageCost() {}

    public static void main(String[] arguments) throws Exception {
        try (BenchDatabase database = new BenchDatabase()) {
            database.execute("""
                    ALTER TABLE payload SET UNLOGGED;
                    ALTER TABLE part SET UNLOGGED;
                    INSERT INTO queue (id, version, account_id, name, delay_seconds, maximum_message_size, retention_seconds,
                                       visibility_seconds, polling_wait_seconds, logging_enabled, max_receive_count,
                                       created_at, modified_at)
                    SELECT n, 0, 1, 'queue-' || n, 0, 65536, 604800, 30, 0, false, 0, 0, 0
                    FROM generate_series(1, 1000) n""");
            BenchDatabase.Node node = database.newNode();
            QuotaSettings defaults = TestSettings.with().quota();
            count(node.loop(), new Recorder(node.loop(), node.datastore(), defaults));
            Figures figures = new Figures(node.datastore(), defaults);
            fill(database, 1, 10);
            list(figures, 10);
            fill(database, 11, 1000);
            list(figures, 1000);
        }
    }

    private static void count(Loop loop, Recorder recorder) {
        Caller caller = new Caller(BenchDatabase.ACCOUNT, "hot", "key");
        List<Call> calls = IntStream.rangeClosed(1, QUEUES)
                .mapToObj(n -> new Call(
                        caller, Operation.SEND_MESSAGE, "queue-" + n, 1, new Hangup(loop), loop.millis(), new Work(0)))
                .toList();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Runnable round = () -> {
            for (int i = 0; i < CALLS; i++) {
                recorder.admitted(calls.get(i % QUEUES));
                recorder.ended(calls.get(i % QUEUES), null);
            }
        };
        long[] nanos = new long[25];
        long bytes = 0;
        for (int i = 0; i < nanos.length; i++) {
            long start = System.nanoTime();
            bytes += Futures.await(loop.submit(() -> {
                long before = threads.getCurrentThreadAllocatedBytes();
                round.run();
                return Future.succeededFuture(threads.getCurrentThreadAllocatedBytes() - before);
            }));
            nanos[i] = System.nanoTime() - start;
        }
        Arrays.sort(nanos);
        System.out.printf(
                "counting a call: median %.0f ns, %.2f bytes%n",
                (double) nanos[nanos.length / 2] / CALLS, (double) bytes / CALLS / nanos.length);
    }

    private static void fill(BenchDatabase database, int first, int last) {
        database.execute("""
                WITH made AS (INSERT INTO payload (queue_id, id, starts, data)
                              SELECT q.id, (((SELECT now_ms()) - 60000) << 20) + n, '{0, 1}', 'x'
                              FROM queue q, generate_series(%d, %d) n RETURNING queue_id, id)
                INSERT INTO part (queue_id, payload_id, mask, visible_at, lane, priority)
                SELECT queue_id, id, 1, 0, 16, 8 FROM made""".formatted(first, last));
    }

    private static void list(Figures figures, int messagesEach) {
        double[] millis = new double[21];
        List<ResourceUsage> queues = List.of();
        for (int i = 0; i < millis.length; i++) {
            long start = System.nanoTime();
            queues = Futures.await(figures.queues(null, Recent.DEFAULT, PageRequest.of(null, null, null)))
                    .entries();
            millis[i] = (System.nanoTime() - start) / 1e6;
        }
        if (queues.stream()
                        .filter(queue -> queue.backlog().active() == messagesEach)
                        .count()
                != QUEUES) {
            throw new AssertionError("The listing does not show what the queues hold");
        }
        Arrays.sort(millis);
        System.out.printf(
                "listing 1,000 queues of %,d messages: median %.0f ms, longest %.0f ms%n",
                messagesEach, millis[10], millis[20]);
    }
}
