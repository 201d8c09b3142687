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
 * It narrows only when calls take longer than the target, so it stays wide open on an instance that keeps up.
 */
final class Window {
    private static final int OPEN = 1024;

    /** Below this, a statement is shared by too few calls to be worth its fixed cost. */
    private static final int MIN = 32;

    private static final int MAX = 4096;

    /** An account that has the instance to itself slows nobody else. */
    private static final int ALONE_LATENCY_MILLIS = 100;

    /** A call may wait for its quota, then for the statement in flight, then for its own. */
    private static final int STATEMENTS_PER_CALL = 3;

    private static final double REOPENING = 1.1;

    private final int sharedLatencyMillis;
    private double slots = OPEN;

    Window(int sharedLatencyMillis) {
        this.sharedLatencyMillis = sharedLatencyMillis;
    }

    int slots() {
        return (int) slots;
    }

    /** {@code shared} says whether more than one account has called of late. */
    void update(Interval interval, boolean shared) {
        double targetMillis =
                (shared ? sharedLatencyMillis : ALONE_LATENCY_MILLIS) + STATEMENTS_PER_CALL * interval.floorMillis();
        double fitting = interval.slotsServedIn(targetMillis);
        double wanted =
                interval.callMillis() > targetMillis ? fitting : Math.max(fitting, Math.min(OPEN, slots * REOPENING));
        // By halves at most, since a stall looks like a slow instance for one interval.
        slots = Math.min(MAX, Math.max(wanted, Math.max(MIN, slots / 2)));
    }

    void reopen() {
        slots = OPEN;
    }
}
