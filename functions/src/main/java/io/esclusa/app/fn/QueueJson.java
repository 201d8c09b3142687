package io.esclusa.app.fn;

import io.esclusa.queue.MessageCounts;
import io.esclusa.queue.Queue;
import io.esclusa.queue.QueueAttributes;
import io.esclusa.queue.QueueStatus;
import org.jspecify.annotations.Nullable;

/** A queue. Its two times are epoch milliseconds. The counts are there only if they were taken. */
public record QueueJson(
        String queue,
        int delaySeconds,
        int maximumMessageSize,
        int messageRetentionPeriod,
        int visibilityTimeout,
        int pollingWaitSeconds,
        boolean loggingEnabled,
        DlqPolicyJson dlqPolicy,
        long createTime,
        long lastModifyTime,
        @Nullable Long activeMessages,
        @Nullable Long inactiveMessages,
        @Nullable Long delayMessages) {

    static QueueJson of(QueueStatus status) {
        return of(status.queue(), status.counts());
    }

    static QueueJson of(Queue queue, @Nullable MessageCounts counts) {
        QueueAttributes attributes = queue.attributes();
        return new QueueJson(
                queue.name().value(),
                attributes.delaySeconds(),
                attributes.maximumMessageSize(),
                attributes.messageRetentionPeriod(),
                attributes.visibilityTimeout(),
                attributes.pollingWaitSeconds(),
                attributes.loggingEnabled(),
                DlqPolicyJson.of(attributes.deadLetters()),
                queue.createdAtMillis(),
                queue.modifiedAtMillis(),
                counts == null ? null : counts.active(),
                counts == null ? null : counts.inactive(),
                counts == null ? null : counts.delayed());
    }
}
