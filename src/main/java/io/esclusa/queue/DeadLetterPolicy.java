package io.esclusa.queue;

import io.esclusa.error.ApiException;
import io.esclusa.error.Range;
import org.jspecify.annotations.Nullable;

/**
 * Where a message goes once it has been received {@code maxReceiveCount} times and has lapsed again. A policy that is
 * not enabled has no target, and a count of 0.
 */
public record DeadLetterPolicy(@Nullable QueueName target, int maxReceiveCount) {
    public static final Range MAX_RECEIVE_COUNT = new Range("MaxReceiveCount", 1, 1000, "");
    public static final DeadLetterPolicy NONE = new DeadLetterPolicy(null, 0);

    /** The policy as a request states it. Leaving {@code enabled} out enables it. */
    public static DeadLetterPolicy of(
            @Nullable Boolean enabled, @Nullable String targetQueue, @Nullable Integer maxReceiveCount) {
        if (enabled != null && !enabled) {
            return NONE;
        }
        if (targetQueue == null || maxReceiveCount == null) {
            throw ApiException.invalid("An enabled DlqPolicy needs DeadLetterTargetQueue and MaxReceiveCount.");
        }
        MAX_RECEIVE_COUNT.check(maxReceiveCount);
        return new DeadLetterPolicy(new QueueName(targetQueue), maxReceiveCount);
    }
}
