package io.esclusa.capacity;

/** What an instance sees of itself during one interval. */
final class Samples {
    private static final double LAG_AT_EASE_MILLIS = 5;
    private static final double LAG_SATURATED_MILLIS = 50;
    private static final double CPU_AT_EASE = 0.5;
    private static final double CPU_SATURATED = 0.95;

    /** A line shorter than this is no saturation, however narrow the window. */
    private static final int LONG_LINE_SLOTS = 256;

    /** Missing probes count as calm ones, so that one stall among lone calls is no pressure. */
    private static final int MIN_PROBES = 4;

    private final long startMillis;
    private final long startCpuNanos;
    private int probes;
    private double lag;
    private double queue;
    private double slotsAtWork;
    private long offeredSlots;
    private long servedSlots;
    private long servedCalls;
    private int timedCalls;
    private double timedMillis;

    Samples(long startMillis, long startCpuNanos) {
        this.startMillis = startMillis;
        this.startCpuNanos = startCpuNanos;
    }

    void offered(int slots) {
        offeredSlots += slots;
    }

    void served(int slots) {
        servedSlots += slots;
        servedCalls++;
    }

    void callTook(double millis) {
        timedCalls++;
        timedMillis += millis;
    }

    void probe(double lagMillis, int atWork, int waiting, int window) {
        probes++;
        lag += Pressure.scale(lagMillis, LAG_AT_EASE_MILLIS, LAG_SATURATED_MILLIS);
        queue += Pressure.scale(waiting, 0, Math.max(window, LONG_LINE_SLOTS));
        slotsAtWork += atWork;
    }

    long millisUntil(long nowMillis) {
        return nowMillis - startMillis;
    }

    Interval close(long nowMillis, long cpuNanos, StatementTimes statements) {
        long millis = millisUntil(nowMillis);
        StatementTimes.Reading datastore = statements.read(nowMillis, slotsAtWork / Math.max(1, probes));
        int counted = Math.max(MIN_PROBES, probes);
        double cpu = Pressure.scale((cpuNanos - startCpuNanos) / (millis * 1e6), CPU_AT_EASE, CPU_SATURATED);
        return new Interval(
                millis,
                new Pressure(datastore.pressure(), queue / counted, lag / counted, cpu),
                offeredSlots,
                servedSlots,
                servedCalls,
                timedMillis / Math.max(1, timedCalls),
                datastore.floorMillis());
    }
}
