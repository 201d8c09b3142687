package io.esclusa.app.fn;

import io.esclusa.message.Lease;
import io.esclusa.message.Message;
import org.jspecify.annotations.Nullable;

/** A received or peeked message. Times are epoch milliseconds. */
public record MessageJson(
        String messageId,
        String body,
        String bodyMd5,
        @Nullable String receiptHandle,
        @Nullable Long nextVisibleTime,
        long enqueueTime,
        long firstDequeueTime,
        int dequeueCount,
        int priority,
        @Nullable PropertiesJson properties,
        @Nullable PropertiesJson systemProperties) {

    /** A peeked message has no lease. */
    public static MessageJson of(Message message, @Nullable Lease lease) {
        return new MessageJson(
                message.messageId(),
                message.body(),
                message.bodyMd5(),
                lease == null ? null : lease.receiptHandle(),
                lease == null ? null : lease.nextVisibleTime(),
                message.enqueueTime(),
                message.firstDequeueTime(),
                message.dequeueCount(),
                message.priority(),
                PropertiesJson.of(message.userProperties()),
                PropertiesJson.of(message.systemProperties()));
    }
}
