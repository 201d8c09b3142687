package io.esclusa.queue;

import io.smallrye.config.WithDefault;

/** {@code ESCLUSA_QUEUE_*}. */
public interface QueueSettings {
    @WithDefault("1000")
    int maxPerAccount();
}
