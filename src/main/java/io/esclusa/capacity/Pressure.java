package io.esclusa.capacity;

/**
 * How hard an instance is working. Each part runs from 0, at ease, to 1, saturated.
 *
 * @param datastore the latency of statements against their baseline
 * @param queue calls that wait for their turn
 * @param lag how long a task waits for the loop
 * @param cpu the processor time of the loop's thread
 */
public record Pressure(double datastore, double queue, double lag, double cpu) {
    static final Pressure NONE = new Pressure(0, 0, 0, 0);

    /** The worst part, since one bottleneck is enough. */
    public double overall() {
        return Math.max(Math.max(datastore, queue), Math.max(lag, cpu));
    }

    /** Where the value lies between ease and saturation, from 0 to 1. */
    static double scale(double value, double atEase, double saturated) {
        return Math.max(0, Math.min(1, (value - atEase) / (saturated - atEase)));
    }
}
