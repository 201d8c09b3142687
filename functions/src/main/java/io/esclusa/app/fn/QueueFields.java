package io.esclusa.app.fn;

import io.esclusa.queue.QueueChanges;
import org.jspecify.annotations.Nullable;

/** A queue's attributes in JSON, which a function's request and a manifest's entry both have. */
public interface QueueFields {
    @Nullable
    Integer delaySeconds();

    @Nullable
    Integer maximumMessageSize();

    @Nullable
    Integer messageRetentionPeriod();

    @Nullable
    Integer visibilityTimeout();

    @Nullable
    Integer pollingWaitSeconds();

    @Nullable
    Boolean loggingEnabled();

    @Nullable
    DlqPolicyJson dlqPolicy();

    @Nullable
    String queueType();

    default QueueChanges changes() {
        DlqPolicyJson deadLetters = dlqPolicy();
        return new QueueChanges(
                delaySeconds(),
                maximumMessageSize(),
                messageRetentionPeriod(),
                visibilityTimeout(),
                pollingWaitSeconds(),
                loggingEnabled(),
                deadLetters == null ? null : deadLetters.policy(),
                queueType());
    }
}
