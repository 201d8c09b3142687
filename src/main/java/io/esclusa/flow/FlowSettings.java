package io.esclusa.flow;

import io.smallrye.config.WithDefault;

/** {@code ESCLUSA_FLOW_*}. */
public interface FlowSettings {
    /** How many requests may wait in lines on one instance. One account gets half. The excess is refused at once. */
    @WithDefault("10000")
    int maxWaiting();

    /** How many named instances of a user's service have a threshold each, for one rule and account. */
    @WithDefault("1000")
    int maxCallerInstances();
}
