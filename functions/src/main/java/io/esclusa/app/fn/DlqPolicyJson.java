package io.esclusa.app.fn;

import io.esclusa.queue.DeadLetterPolicy;
import io.esclusa.queue.QueueName;
import org.jspecify.annotations.Nullable;

/** A dead-letter policy, in requests and answers. */
public record DlqPolicyJson(
        @Nullable Boolean enabled,
        @Nullable String deadLetterTargetQueue,
        @Nullable Integer maxReceiveCount) {

    static DlqPolicyJson of(DeadLetterPolicy policy) {
        QueueName target = policy.target();
        return target == null
                ? new DlqPolicyJson(false, null, null)
                : new DlqPolicyJson(true, target.value(), policy.maxReceiveCount());
    }

    public DeadLetterPolicy policy() {
        return DeadLetterPolicy.of(enabled, deadLetterTargetQueue, maxReceiveCount);
    }
}
