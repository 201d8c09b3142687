package io.esclusa.push;

import io.esclusa.message.Message;
import io.esclusa.topic.ContentFormat;
import io.esclusa.topic.Notification;
import org.jspecify.annotations.Nullable;

/** What one push carries. */
public sealed interface Parcel {
    /** A topic's message, which is signed. */
    record Notice(Notification notification, ContentFormat format) implements Parcel {}

    /**
     * A queue's message, as a CloudEvent.
     *
     * @param contentType if given, the event's data is the body alone, of this type; if not, the message as JSON
     */
    record Event(String source, String type, @Nullable String contentType, Message message) implements Parcel {}

    /** Something that Esclusa itself has to say, as a CloudEvent whose data is the JSON. */
    record Report(String id, String source, String type, long timeMillis, String json) implements Parcel {}
}
