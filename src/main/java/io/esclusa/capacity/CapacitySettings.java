package io.esclusa.capacity;

import io.smallrye.config.WithDefault;

/** {@code ESCLUSA_CAPACITY_*}. */
public interface CapacitySettings {
    /** How much one account's load may add to the latency of another's calls. */
    @WithDefault("2")
    int sharedLatencyMillis();

    /** An instance with no more unanswered calls than this sheds none, however slow it is. */
    @WithDefault("2048")
    int toleratedCalls();

    /** The wait in line that shedding aims for. */
    @WithDefault("500")
    int maxWaitMillis();

    /** How long a longer line may keep growing before shedding begins. */
    @WithDefault("3000")
    int graceMillis();
}
