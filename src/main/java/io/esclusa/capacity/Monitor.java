package io.esclusa.capacity;

import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;

/**
 * Samples the instance, and sums the samples up four times a second. Calls drive it and it sets no timer, so it works
 * where instances are frozen between requests, and costs an idle one nothing.
 */
final class Monitor {
    private static final long PROBE_EVERY_MILLIS = 20;
    private static final long INTERVAL_MILLIS = 250;

    /** After this long without a call, what was measured before no longer holds. */
    private static final long IDLE_MILLIS = 3000;

    private final Loop loop;
    private final FairShares shares;
    private final Window window;
    private final Listener listener;
    private final StatementTimes statements = new StatementTimes();
    private Samples samples;
    private long nextProbeMillis = Long.MIN_VALUE;
    private Pressure pressure = Pressure.NONE;

    interface Listener {
        /** Calls have begun to come, for the first time or after a pause. */
        void woke();

        void measured(Interval interval);
    }

    Monitor(Loop loop, FairShares shares, Window window, Listener listener) {
        this.loop = loop;
        this.shares = shares;
        this.window = window;
        this.listener = listener;
        samples = new Samples(loop.millis(), 0);
    }

    Samples samples() {
        return samples;
    }

    Pressure pressure() {
        return pressure;
    }

    void statementTook(Statement statement, long nanos) {
        statements.add(statement, nanos / 1e6);
    }

    /** Says that the time is at least this. Most often that costs one comparison. */
    void tick(long atLeastMillis) {
        if (atLeastMillis < nextProbeMillis) {
            return;
        }
        long now = loop.millis();
        if (shares.unansweredCalls() == 0 && nextProbeMillis < now - IDLE_MILLIS) {
            samples = new Samples(now, loop.cpuNanos());
            pressure = Pressure.NONE;
            statements.forgetRecent();
            listener.woke();
        }
        nextProbeMillis = now + PROBE_EVERY_MILLIS;
        long deferredNanos = loop.nanos();
        loop.defer(() -> probe(deferredNanos));
    }

    private void probe(long deferredNanos) {
        samples.probe(
                (loop.nanos() - deferredNanos) / 1e6, shares.slotsAtWork(), shares.waitingSlots(), window.slots());
        long now = loop.millis();
        if (samples.millisUntil(now) >= INTERVAL_MILLIS) {
            long cpuNanos = loop.cpuNanos();
            Interval interval = samples.close(now, cpuNanos, statements);
            samples = new Samples(now, cpuNanos);
            pressure = interval.pressure();
            listener.measured(interval);
        }
    }
}
