package io.esclusa.topic;

/**
 * A topic as it stood at one version.
 *
 * @param version rises with every change of its attributes or its subscriptions
 */
public record Topic(
        long id,
        int version,
        long accountId,
        TopicName name,
        TopicAttributes attributes,
        long createdAtMillis,
        long modifiedAtMillis) {}
