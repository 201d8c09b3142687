package io.esclusa.hold;

/**
 * How long to hold a refused call:
 *
 * <pre>
 * usual = min * overload^1.3 * (1 + pressure), at most usualMax
 * hold  = usual * jitter, at least min; times refusals / strain where that is above 1; at most max
 * </pre>
 *
 * With the defaults and no pressure, 1.1, 2 and 10 times the limit give about 11, 25 and 200 ms.
 */
record HoldPolicy(int minMillis, int usualMaxMillis, int maxMillis, int strainPerSecond) {
    /** Above 1, so that clients which retry without pause slow down faster than their number grows. */
    private static final double STEEPNESS = 1.3;

    private static final double JITTER = 0.2;

    HoldPolicy(HoldSettings settings) {
        this(settings.minMillis(), settings.usualMaxMillis(), settings.maxMillis(), settings.strainPerSecond());
    }

    /**
     * @param pressure the instance's own, from 0 to 1
     * @param chance a random number from 0 to 1
     */
    int millis(double overload, double pressure, double refusalsPerSecond, double chance) {
        double wanted = minMillis * Math.pow(overload, STEEPNESS) * (1 + pressure);
        // Jitter comes after each cap, or all clients at the cap would return in step.
        double jitter = 1 - JITTER * chance;
        double usual = Math.min(wanted * (1 + JITTER / 2), usualMaxMillis);
        double strained = Math.min(usual * Math.max(1, refusalsPerSecond / strainPerSecond), maxMillis);
        return (int) Math.min(Math.max(strained * jitter, minMillis), maxMillis);
    }
}
