package io.esclusa.consumption;

import io.smallrye.config.WithDefault;

/** {@code ESCLUSA_CONSUMPTION_*}: when a consumer that does not delete is marked, and how slow it then is. */
public interface ConsumptionSettings {
    /** Marked when its undeleted deliveries reach this. */
    @WithDefault("5000")
    long maxCount();

    /** Marked when they span more than this. */
    @WithDefault("1800")
    long maxDurationSeconds();

    /** Marked when more than this many of them were received in one second. */
    @WithDefault("1000")
    long maxRate();

    /** How far back it is judged to be silent or keeping up. */
    @WithDefault("10")
    long windowSeconds();

    /** The least time that a silent consumer has to delete a message before it counts as undeleted. */
    @WithDefault("5")
    long minPatienceSeconds();

    /** The most messages per second that a marked consumer gets. */
    @WithDefault("10")
    long pace();

    /** How many consumers one queue tells apart. Further consumer ids count as their access key. */
    @WithDefault("1000")
    int maxConsumersPerQueue();
}
