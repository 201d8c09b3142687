package io.esclusa.topic;

import io.smallrye.config.WithDefault;

/** {@code ESCLUSA_TOPIC_*}. */
public interface TopicSettings {
    @WithDefault("1000")
    int maxPerAccount();

    @WithDefault("100")
    int maxSubscriptions();

    @WithDefault("2000")
    int maxSubscriptionsPerAccount();
}
