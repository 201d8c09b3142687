package io.esclusa.queue;

import io.esclusa.error.Range;

/** A queue's settings. Times are in seconds, and the size is in bytes. */
public record QueueAttributes(
        int delaySeconds,
        int maximumMessageSize,
        int messageRetentionPeriod,
        int visibilityTimeout,
        int pollingWaitSeconds,
        boolean loggingEnabled,
        DeadLetterPolicy deadLetters) {

    public static final Range DELAY_SECONDS = new Range("DelaySeconds", 0, 604_800, "seconds");
    public static final Range MAXIMUM_MESSAGE_SIZE = new Range("MaximumMessageSize", 1024, 65_536, "bytes");
    public static final Range MESSAGE_RETENTION_PERIOD = new Range("MessageRetentionPeriod", 60, 604_800, "seconds");
    public static final Range VISIBILITY_TIMEOUT = new Range("VisibilityTimeout", 1, 43_200, "seconds");
    public static final Range POLLING_WAIT_SECONDS = new Range("PollingWaitSeconds", 0, 30, "seconds");

    public static final QueueAttributes DEFAULTS =
            new QueueAttributes(0, 65_536, 345_600, 30, 0, false, DeadLetterPolicy.NONE);
}
