package io.esclusa.receive;

import io.smallrye.config.WithDefault;

/** {@code ESCLUSA_POLL_*}. */
public interface PollSettings {
    /** How many long polls may wait on one instance. One account gets half. The excess is answered at once. */
    @WithDefault("10000")
    int maxWaiting();

    /** How often a queue with waiting polls is looked at when nothing wakes it. */
    @WithDefault("1000")
    int intervalMillis();
}
