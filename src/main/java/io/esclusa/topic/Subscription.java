package io.esclusa.topic;

/** A subscription. Its account owns the topic too. */
public record Subscription(
        long id,
        long accountId,
        TopicName topic,
        SubscriptionName name,
        SubscriptionAttributes attributes,
        long createdAtMillis,
        long modifiedAtMillis) {}
