package io.esclusa.capacity;

/**
 * One instance's vote on the elastic factor, from 0 (keep accounts to their quota) to 1 (let them reach their ceiling).
 * It falls fast under lasting pressure, climbs slowly after a calm second, and stands still in between. That band, and
 * a fall that is gentle at its edge, let it settle instead of swinging.
 */
final class Headroom {
    private static final double CALM_BELOW = 0.5;
    private static final double STRAINED_ABOVE = 0.7;
    private static final double FALL_PER_SECOND = 2;
    private static final double RISE_PER_SECOND = 0.2;
    private static final long CALM_BEFORE_RISE_MILLIS = 1000;

    private double value = 1;
    private double lastPressure;
    private long calmMillis;

    double value() {
        return value;
    }

    /** Takes in that the pressure was this for that long. */
    void update(double pressure, long millis) {
        // The lower of two readings, so that one bad interval moves nothing.
        double lasting = Math.min(pressure, lastPressure);
        lastPressure = pressure;
        calmMillis = pressure < CALM_BELOW ? calmMillis + millis : 0;
        double perSecond = calmMillis > CALM_BEFORE_RISE_MILLIS
                ? RISE_PER_SECOND
                : -FALL_PER_SECOND * Pressure.scale(lasting, STRAINED_ABOVE, 1);
        value = Pressure.scale(value + perSecond * millis / 1000, 0, 1);
    }

    /** An instance that joins knows less than the cluster does. */
    void startFrom(double sharedFactor) {
        value = Math.min(value, sharedFactor);
    }
}
