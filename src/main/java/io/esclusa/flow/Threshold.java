package io.esclusa.flow;

import io.esclusa.error.ApiException;
import io.esclusa.error.Range;
import java.math.BigDecimal;
import java.util.Locale;

/**
 * How many requests a rule lets through, and how. Both effects are a leaky bucket: each request adds 1 to a level that
 * drains at {@code qps}. In a line, a request waits until what was there before it has drained.
 *
 * @param timeoutMs the longest wait in line; fast failure has no use for it
 */
public record Threshold(double qps, Effect effect, int timeoutMs, Scope scope) {
    public static final int DEFAULT_TIMEOUT_MS = 500;

    private static final Range TIMEOUT_MS = new Range("timeoutMs", 0, 30_000, "milliseconds");
    private static final double MIN_QPS = 0.000_001;
    private static final double MAX_QPS = 100_000_000;

    /** In requests. It keeps rounding from refusing one that falls exactly on the limit. */
    private static final double TOLERANCE = 1e-7;

    public Threshold {
        TIMEOUT_MS.check(timeoutMs);
        if (qps != 0 && !(qps >= MIN_QPS && qps <= MAX_QPS)) {
            throw ApiException.invalid("qps must be 0, or between 0.000001 and 100000000.");
        }
    }

    boolean isLine() {
        return effect == Effect.WAITING_IN_LINE;
    }

    /** The highest level at which a request that can wait this long is still taken. */
    double room(long patienceMillis) {
        if (qps == 0) {
            return -1;
        }
        return TOLERANCE + (isLine() ? Math.min(timeoutMs, patienceMillis) * qps / 1000 : Math.max(2, qps) - 1);
    }

    long nanosToDrain(double requests) {
        return qps == 0 ? 0 : Math.round(requests * 1e9 / qps);
    }

    String summary() {
        return "%s QPS per %s, %s"
                .formatted(
                        BigDecimal.valueOf(qps).stripTrailingZeros().toPlainString(),
                        scope.name().toLowerCase(Locale.ROOT),
                        isLine() ? "waiting in line up to " + timeoutMs + " ms" : "fast failure");
    }
}
