package io.esclusa.topic;

import io.esclusa.error.ApiException;
import io.esclusa.message.Draft;
import io.esclusa.message.Outgoing;
import io.esclusa.message.Property;
import java.util.ArrayList;
import java.util.List;

/**
 * A message for a topic that is valid, as far as can be said without the topic.
 *
 * @param plain the message as a queue would store it
 */
public record Publication(Draft draft, Outgoing plain, Tag tag) {
    public static Publication of(Draft draft, Tag tag) {
        if (draft.delaySeconds() != null && draft.delaySeconds() != 0) {
            throw ApiException.invalid("A topic's message has no DelaySeconds. Give the subscribed queue a delay.");
        }
        return new Publication(draft, Outgoing.of(draft), tag);
    }

    /** With another body, which may be larger than a sender's could be. */
    Outgoing wrappedAs(String body) {
        return Outgoing.trusted(body, draft.userProperties(), draft.systemProperties());
    }

    /** As an outbox keeps it until it is pushed. */
    Outgoing tagged() {
        if (tag.equals(Tag.NONE)) {
            return plain;
        }
        List<Property> system = new ArrayList<>(draft.systemProperties());
        system.add(new Property(Property.TAG, tag.value(), Property.Type.STRING));
        return Outgoing.trusted(draft.body(), draft.userProperties(), system);
    }
}
