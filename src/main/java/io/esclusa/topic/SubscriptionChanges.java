package io.esclusa.topic;

import static java.util.Objects.requireNonNullElse;

import io.esclusa.error.ApiException;
import io.esclusa.queue.QueueName;
import org.jspecify.annotations.Nullable;

/** The attributes that a request names. Those left out keep their values, or get the defaults in a new one. */
public record SubscriptionChanges(
        @Nullable Endpoint endpoint,
        @Nullable Tag filterTag,
        @Nullable NotifyStrategy notifyStrategy,
        @Nullable ContentFormat contentFormat,
        @Nullable DeadLetters deadLetters) {

    /** A dead-letter policy. One that is not enabled has no target. */
    public record DeadLetters(@Nullable QueueName target) {
        /** The policy as a request states it. Leaving {@code enabled} out enables it. */
        public static DeadLetters of(@Nullable Boolean enabled, @Nullable String targetQueue) {
            if (enabled != null && !enabled) {
                return new DeadLetters(null);
            }
            if (targetQueue == null) {
                throw ApiException.invalid("An enabled DlqPolicy needs a DeadLetterTargetQueue.");
            }
            return new DeadLetters(new QueueName(targetQueue));
        }
    }

    /** From the words of a request. */
    public static SubscriptionChanges parse(
            @Nullable String endpoint,
            @Nullable String filterTag,
            @Nullable String notifyStrategy,
            @Nullable String contentFormat,
            @Nullable DeadLetters deadLetters) {
        return new SubscriptionChanges(
                endpoint == null ? null : Endpoint.parse(endpoint),
                filterTag == null ? null : new Tag(filterTag),
                notifyStrategy == null ? null : NotifyStrategy.parse(notifyStrategy),
                contentFormat == null ? null : ContentFormat.parse(contentFormat),
                deadLetters);
    }

    /** The attributes of a new subscription. */
    public SubscriptionAttributes complete() {
        if (endpoint == null) {
            throw Endpoint.invalid("A subscription needs an Endpoint.");
        }
        return applyTo(SubscriptionAttributes.defaults(endpoint));
    }

    public SubscriptionAttributes applyTo(SubscriptionAttributes current) {
        return new SubscriptionAttributes(
                requireNonNullElse(endpoint, current.endpoint()),
                requireNonNullElse(filterTag, current.filterTag()),
                requireNonNullElse(notifyStrategy, current.notifyStrategy()),
                requireNonNullElse(contentFormat, current.contentFormat()),
                deadLetters == null ? current.deadLetterQueue() : deadLetters.target());
    }
}
