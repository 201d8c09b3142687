package io.esclusa.capacity;

import io.esclusa.throttle.Overrun;
import io.esclusa.throttle.Policy;

/**
 * Decides when waiting in line no longer helps. Clients that wait for their answers slow down by themselves, and a
 * burst or a stall ends, so neither is overload. Overload is many calls, in a line that is slow and keeps growing.
 */
final class Overload {
    /** Bounds the memory of the lines: shedding begins here without grace. */
    static final int MAX_WAITING_SLOTS = 32_768;

    private static final long ENDS_AFTER_MILLIS = 2000;

    /** A long interval is one in which the process stood still. */
    private static final long MAX_COUNTED_MILLIS = 500;

    private final CapacitySettings settings;
    private boolean shedding;
    private long growingMillis;
    private long millisSinceRefusal;
    private int mostWaitingSlots;
    private int toleratedSlots = MAX_WAITING_SLOTS / 2;
    private double ratio = 1;

    Overload(CapacitySettings settings) {
        this.settings = settings;
    }

    void update(Interval interval, int unansweredCalls, int waitingSlots) {
        toleratedSlots = (int) Math.min(interval.slotsServedIn(settings.maxWaitMillis()), MAX_WAITING_SLOTS / 2.0);
        ratio = Math.max(1, interval.offeredSlots() / Math.max(1.0, (double) interval.servedSlots()));
        if (unansweredCalls <= settings.toleratedCalls() || waitingSlots <= toleratedSlots) {
            growingMillis = 0;
            mostWaitingSlots = 0;
        } else if (waitingSlots > mostWaitingSlots) {
            // Against its longest yet, since even a line that is draining grows between two statements.
            mostWaitingSlots = waitingSlots;
            growingMillis += Math.min(interval.millis(), MAX_COUNTED_MILLIS);
        }
        millisSinceRefusal += interval.millis();
        shedding = growingMillis > settings.graceMillis() || (shedding && millisSinceRefusal < ENDS_AFTER_MILLIS);
    }

    /** Whether to shed while that much waits. */
    boolean sheds(int waitingSlots) {
        return shedding || waitingSlots >= MAX_WAITING_SLOTS;
    }

    /** How much may wait, in all lines together, while shedding. */
    int toleratedSlots() {
        return toleratedSlots;
    }

    /** The verdict on one call. Shedding goes on for as long as it finds calls to refuse. */
    Overrun refuse() {
        shedding = true;
        millisSinceRefusal = 0;
        return new Overrun(Policy.CAPACITY, ratio, settings.maxWaitMillis());
    }
}
