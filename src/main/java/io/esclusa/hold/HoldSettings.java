package io.esclusa.hold;

import io.smallrye.config.WithDefault;

/** {@code ESCLUSA_HOLD_*}. */
public interface HoldSettings {
    @WithDefault("10")
    int minMillis();

    /** The longest hold unless refusals themselves strain the instance. */
    @WithDefault("500")
    int usualMaxMillis();

    /** The longest hold of all. 0 turns holding off. */
    @WithDefault("5000")
    int maxMillis();

    /** The rate of refusals above which they count as a strain. */
    @WithDefault("10000")
    int strainPerSecond();

    /** How many requests one instance holds at once. Beyond that, the 429 goes out at once. */
    @WithDefault("10000")
    int maxHeld();
}
