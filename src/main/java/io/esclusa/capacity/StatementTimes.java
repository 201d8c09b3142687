package io.esclusa.capacity;

import io.esclusa.db.Statement;
import java.util.HashMap;
import java.util.Map;

/**
 * The latency of each kind of statement, against its baseline. Only the fastest of several runs counts, so a cold
 * connection, a pause or one large group says nothing: a database that is slow is slow for all of them.
 *
 * <pre>
 * pressure = (fastest - 2 * baseline - allowance for the work in flight) / 20 ms, of the worst kind
 * </pre>
 */
final class StatementTimes {
    private static final int MIN_RUNS = 3;
    private static final double SATURATED_EXCESS_MILLIS = 20;

    /** Calls share statements, so a healthy statement takes longer the more of them are at work. */
    private static final double MILLIS_PER_SLOT = 0.02;

    private static final long READING_GOOD_FOR_MILLIS = 2000;

    /** A baseline is the best of one to two such periods, so a database that has moved away becomes the norm. */
    private static final long BASELINE_PERIOD_MILLIS = 300_000;

    private final Map<Statement, Kind> kinds = new HashMap<>();

    /**
     * What the statements of late show.
     *
     * @param floorMillis what a statement takes however little it carries
     */
    record Reading(double pressure, double floorMillis) {}

    void add(Statement statement, double millis) {
        Kind kind = kinds.computeIfAbsent(statement, first -> new Kind());
        kind.runs++;
        kind.fastestPending = Math.min(kind.fastestPending, millis);
        kind.best = Math.min(kind.best, millis);
    }

    Reading read(long nowMillis, double slotsAtWork) {
        double excess = 0;
        double slowestBaseline = 0;
        double fastest = Double.POSITIVE_INFINITY;
        for (Kind kind : kinds.values()) {
            kind.roll(nowMillis);
            if (nowMillis < kind.goodUntilMillis) {
                excess = Math.max(excess, kind.fastest - 2 * kind.baseline());
                slowestBaseline = Math.max(slowestBaseline, kind.baseline());
                fastest = Math.min(fastest, kind.fastest);
            }
        }
        return new Reading(
                Pressure.scale(excess - MILLIS_PER_SLOT * slotsAtWork, 0, SATURATED_EXCESS_MILLIS),
                Double.isFinite(fastest) ? Math.max(fastest, slowestBaseline) : 0);
    }

    /** Drops the runs that no reading has used. After a pause, each of them may have met a cold connection. */
    void forgetRecent() {
        kinds.values().forEach(Kind::startOver);
    }

    private static final class Kind {
        int runs;
        double fastestPending = Double.POSITIVE_INFINITY;
        double fastest;
        long goodUntilMillis = Long.MIN_VALUE;
        double best = Double.POSITIVE_INFINITY;
        double bestBefore = Double.POSITIVE_INFINITY;
        long periodEndMillis = Long.MIN_VALUE;

        void roll(long nowMillis) {
            if (runs < MIN_RUNS) {
                return;
            }
            fastest = fastestPending;
            goodUntilMillis = nowMillis + READING_GOOD_FOR_MILLIS;
            startOver();
            if (nowMillis >= periodEndMillis) {
                periodEndMillis = nowMillis + BASELINE_PERIOD_MILLIS;
                bestBefore = best;
                best = fastest;
            }
        }

        void startOver() {
            runs = 0;
            fastestPending = Double.POSITIVE_INFINITY;
        }

        double baseline() {
            return Math.min(best, bestBefore);
        }
    }
}
