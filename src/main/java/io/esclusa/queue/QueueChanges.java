package io.esclusa.queue;

import static java.util.Objects.requireNonNullElse;

import io.esclusa.error.ApiException;
import org.jspecify.annotations.Nullable;

/** The attributes that a request names. Those left out keep their values, or get the defaults in a new queue. */
public record QueueChanges(
        @Nullable Integer delaySeconds,
        @Nullable Integer maximumMessageSize,
        @Nullable Integer messageRetentionPeriod,
        @Nullable Integer visibilityTimeout,
        @Nullable Integer pollingWaitSeconds,
        @Nullable Boolean loggingEnabled,
        @Nullable DeadLetterPolicy deadLetters,
        @Nullable String queueType) {

    public static final QueueChanges NONE = new QueueChanges(null, null, null, null, null, null, null, null);

    public QueueChanges {
        QueueAttributes.DELAY_SECONDS.checkIfGiven(delaySeconds);
        QueueAttributes.MAXIMUM_MESSAGE_SIZE.checkIfGiven(maximumMessageSize);
        QueueAttributes.MESSAGE_RETENTION_PERIOD.checkIfGiven(messageRetentionPeriod);
        QueueAttributes.VISIBILITY_TIMEOUT.checkIfGiven(visibilityTimeout);
        QueueAttributes.POLLING_WAIT_SECONDS.checkIfGiven(pollingWaitSeconds);
        if (queueType != null && !queueType.strip().equalsIgnoreCase("normal")) {
            throw ApiException.invalid("QueueType must be normal: ordered (FIFO) queues are not supported.");
        }
    }

    public QueueAttributes applyTo(QueueAttributes current) {
        return new QueueAttributes(
                requireNonNullElse(delaySeconds, current.delaySeconds()),
                requireNonNullElse(maximumMessageSize, current.maximumMessageSize()),
                requireNonNullElse(messageRetentionPeriod, current.messageRetentionPeriod()),
                requireNonNullElse(visibilityTimeout, current.visibilityTimeout()),
                requireNonNullElse(pollingWaitSeconds, current.pollingWaitSeconds()),
                requireNonNullElse(loggingEnabled, current.loggingEnabled()),
                requireNonNullElse(deadLetters, current.deadLetters()));
    }
}
