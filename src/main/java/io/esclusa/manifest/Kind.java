package io.esclusa.manifest;

import io.esclusa.account.NewKey;
import io.esclusa.alert.AlertRule;
import io.esclusa.flow.FlowApplication;
import io.esclusa.flow.FlowRule;
import io.esclusa.queue.QueueAttributes;
import io.esclusa.quota.QuotaChange;
import io.esclusa.topic.SubscriptionAttributes;
import io.esclusa.topic.TopicAttributes;
import io.esclusa.trigger.TriggerAttributes;

/** A kind of thing that a manifest can describe, and the type that describes one. */
public record Kind<V>(String label, Class<V> type) {
    /** An account is described by its name alone. */
    public static final Kind<String> ACCOUNT = new Kind<>("account", String.class);

    public static final Kind<NewKey> KEY = new Kind<>("key", NewKey.class);
    public static final Kind<QuotaChange> QUOTA = new Kind<>("quota", QuotaChange.class);
    public static final Kind<QueueAttributes> QUEUE = new Kind<>("queue", QueueAttributes.class);
    public static final Kind<TopicAttributes> TOPIC = new Kind<>("topic", TopicAttributes.class);
    public static final Kind<SubscriptionAttributes> SUBSCRIPTION =
            new Kind<>("subscription", SubscriptionAttributes.class);
    public static final Kind<TriggerAttributes> TRIGGER = new Kind<>("trigger", TriggerAttributes.class);
    public static final Kind<FlowApplication> APPLICATION = new Kind<>("application", FlowApplication.class);
    public static final Kind<FlowRule> FLOW_RULE = new Kind<>("flow rule", FlowRule.class);
    public static final Kind<AlertRule> ALERT_RULE = new Kind<>("alert rule", AlertRule.class);
}
