package io.esclusa.app.fn;

import io.esclusa.app.event.Event;
import io.esclusa.app.event.QueuedEvents;
import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Refusals;
import io.esclusa.app.http.Reply;
import io.esclusa.app.http.Surface;
import io.esclusa.command.SendMessage;
import io.esclusa.queue.QueueName;
import jakarta.inject.Singleton;
import java.util.Set;

/** {@code POST /events/{queue}}: any CloudEvent becomes a message. */
@Singleton
class EventSurface implements Surface {
    private static final String PREFIX = "/events/";

    @Override
    public Set<String> roots() {
        return Set.of("events");
    }

    @Override
    public void serve(Exchange exchange) {
        if (!exchange.path().startsWith(PREFIX)) {
            throw Refusals.noSuchPath();
        }
        FunctionSurface.requirePost(exchange);
        FunctionSurface.authenticate(exchange, "send", () -> {
            QueueName queue = new QueueName(exchange.path().substring(PREFIX.length()));
            Event event = Event.read(exchange.request().headers(), exchange.body());
            // No body: a broker would take it for a reply, and route it as a new event.
            exchange.answer(new SendMessage(queue, QueuedEvents.draftOf(event)), sent -> Reply.of(202, ""));
        });
    }
}
