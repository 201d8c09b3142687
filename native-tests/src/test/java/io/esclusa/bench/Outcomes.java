package io.esclusa.bench;

import io.esclusa.blackbox.client.Reply;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Counts replies from any thread. */
final class Outcomes {
    private final List<Long> servedMicros = new ArrayList<>();
    private long sinceNanos = System.nanoTime();
    private int refused;
    private int failed;

    /** What came back during a span of time. The latencies are those of the successes, in order. */
    record Span(double seconds, List<Long> servedMicros, int refused, int failed) {
        long servedPerSecond() {
            return Math.round(servedMicros.size() / seconds);
        }

        long servedPerSecondWithin(Duration limit) {
            long limitMicros = limit.toNanos() / 1000;
            return Math.round(servedMicros.stream()
                            .filter(micros -> micros <= limitMicros)
                            .count()
                    / seconds);
        }

        double p99Millis() {
            return servedMicros.isEmpty() ? Double.NaN : servedMicros.get(servedMicros.size() * 99 / 100) / 1000.0;
        }

        @Override
        public String toString() {
            return "%d/s served, p99 %.1f ms, %d refused, %d failed"
                    .formatted(servedPerSecond(), p99Millis(), refused, failed);
        }
    }

    Future<Reply> count(Future<Reply> reply) {
        return reply.andThen(done -> add(done.failed() ? 0 : done.result().status(), done.result()));
    }

    private synchronized void add(int status, Reply reply) {
        if (status / 100 == 2) {
            servedMicros.add(reply.took().toNanos() / 1000);
        } else if (status == 429) {
            refused++;
        } else {
            failed++;
        }
    }

    /** Returns what was counted since the last call. */
    synchronized Span take() {
        long now = System.nanoTime();
        Span span = new Span(
                (now - sinceNanos) / 1e9, servedMicros.stream().sorted().toList(), refused, failed);
        sinceNanos = now;
        servedMicros.clear();
        refused = 0;
        failed = 0;
        return span;
    }
}
