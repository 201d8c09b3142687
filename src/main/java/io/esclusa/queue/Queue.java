package io.esclusa.queue;

/**
 * A queue as it stood at one version.
 *
 * @param id never used again, even for a new queue of the same name
 * @param version rises with every change of attributes
 */
public record Queue(
        long id,
        int version,
        long accountId,
        QueueName name,
        QueueAttributes attributes,
        long createdAtMillis,
        long modifiedAtMillis) {}
