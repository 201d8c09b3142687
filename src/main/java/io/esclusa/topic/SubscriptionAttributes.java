package io.esclusa.topic;

import io.esclusa.queue.QueueName;
import org.jspecify.annotations.Nullable;

/**
 * A subscription's settings.
 *
 * @param deadLetterQueue takes the messages that cannot be delivered; without one they are dropped
 */
public record SubscriptionAttributes(
        Endpoint endpoint,
        Tag filterTag,
        NotifyStrategy notifyStrategy,
        ContentFormat contentFormat,
        @Nullable QueueName deadLetterQueue) {

    public static SubscriptionAttributes defaults(Endpoint endpoint) {
        return new SubscriptionAttributes(endpoint, Tag.NONE, NotifyStrategy.BACKOFF_RETRY, ContentFormat.XML, null);
    }
}
