package io.esclusa.capacity;

/**
 * A short stretch of an instance's life, summed up.
 *
 * @param callMillis how long an admitted call took, on average
 * @param floorMillis what a statement takes however little it carries
 */
record Interval(
        long millis,
        Pressure pressure,
        long offeredSlots,
        long servedSlots,
        long servedCalls,
        double callMillis,
        double floorMillis) {

    /** How many slots' worth of work the instance does in that time, at this interval's pace. */
    double slotsServedIn(double spanMillis) {
        return servedSlots * spanMillis / millis;
    }
}
