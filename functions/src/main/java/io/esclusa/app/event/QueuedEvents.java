package io.esclusa.app.event;

import io.esclusa.message.Draft;
import io.esclusa.message.Message;
import io.esclusa.message.Property;
import java.util.List;

/**
 * How a queue holds an event: the body is the whole event in the JSON format, and a property says so. That is the
 * structured mode of CloudEvents' bindings for other brokers, and it is text that both interfaces can hand out.
 */
public final class QueuedEvents {
    private static final Property MARK = new Property("content-type", Event.JSON_FORMAT, Property.Type.STRING);

    private QueuedEvents() {}

    public static Draft draftOf(Event event) {
        // The only characters that JSON may hold unescaped and XML may not. They can stand only inside a string.
        String body = event.json().replace("\uFFFE", "\\uFFFE").replace("\uFFFF", "\\uFFFF");
        return new Draft(body, null, null, List.of(MARK), List.of(), null);
    }

    public static boolean holdsEvent(Message message) {
        return message.userProperties().contains(MARK);
    }
}
