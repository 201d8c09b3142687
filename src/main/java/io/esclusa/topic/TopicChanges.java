package io.esclusa.topic;

import static java.util.Objects.requireNonNullElse;

import io.esclusa.queue.QueueAttributes;
import org.jspecify.annotations.Nullable;

/** The attributes that a request names. Those left out keep their values, or get the defaults in a new topic. */
public record TopicChanges(
        @Nullable Integer maximumMessageSize, @Nullable Boolean loggingEnabled) {
    public TopicChanges {
        QueueAttributes.MAXIMUM_MESSAGE_SIZE.checkIfGiven(maximumMessageSize);
    }

    public TopicAttributes applyTo(TopicAttributes current) {
        return new TopicAttributes(
                requireNonNullElse(maximumMessageSize, current.maximumMessageSize()),
                requireNonNullElse(loggingEnabled, current.loggingEnabled()));
    }
}
