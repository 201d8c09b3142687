package io.esclusa.capacity;

/**
 * How many slots an instance keeps at work. Calls share statements, so each one at work slows the others, while one in
 * line slows nobody. By Little's law:
 *
 * <pre>
 * target = tolerated latency + 3 * a statement's floor
 * window = slots served per millisecond * target
 * </pre>
 *
 * It narrows only when calls take longer than the target, so it stays wide open on an instance that keeps up. And it
 * stops where that would cost much throughput: calls that are slow for some other reason gain nothing by it.
 */
final class Window {
    private static final int OPEN = 1024;

    private static final int MIN = 16;
    private static final int MAX = 4096;

    /** An account that has the instance to itself slows nobody else. */
    private static final int ALONE_LATENCY_MILLIS = 100;

    /** A call may wait for its quota, then for the statement in flight, then for its own. */
    private static final int STATEMENTS_PER_CALL = 3;

    private static final double REOPENING = 1.1;
    private static final double KEPT_THROUGHPUT = 0.6;

    private final int sharedLatencyMillis;
    private double slots = OPEN;
    private double peakSlotsPerMilli;

    Window(int sharedLatencyMillis) {
        this.sharedLatencyMillis = sharedLatencyMillis;
    }

    int slots() {
        return (int) slots;
    }

    /** {@code shared} says whether more than one account has called of late. */
    void update(Interval interval, boolean shared) {
        if (interval.servedCalls() == 0) {
            return;
        }
        double targetMillis =
                (shared ? sharedLatencyMillis : ALONE_LATENCY_MILLIS) + STATEMENTS_PER_CALL * interval.floorMillis();
        double fitting = interval.slotsServedIn(targetMillis);
        double wanted =
                interval.callMillis() > targetMillis ? fitting : Math.max(fitting, Math.min(OPEN, slots * REOPENING));
        wanted = Math.max(wanted, Math.min(OPEN, slotsThatKeepThroughput(interval)));
        // By halves and doubles at most, since a stall looks like a slow instance for one interval.
        slots = Math.max(Math.max(MIN, slots / 2), Math.min(wanted, Math.min(MAX, 2 * slots)));
    }

    private double slotsThatKeepThroughput(Interval interval) {
        // A long statement ends many calls in one interval, at a rate that the window could not keep up.
        double slotsPerMilli = Math.min(interval.slotsServedIn(1), slots / Math.max(1, interval.callMillis()));
        // An open window shows what the instance can do now, so it replaces a peak that may be out of reach.
        peakSlotsPerMilli = slots >= OPEN ? slotsPerMilli : Math.max(peakSlotsPerMilli, slotsPerMilli);
        return KEPT_THROUGHPUT * peakSlotsPerMilli * interval.callMillis();
    }

    void reopen() {
        slots = OPEN;
    }
}
