package io.esclusa.app.push;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.esclusa.app.event.Event;
import io.esclusa.app.event.QueuedEvents;
import io.esclusa.app.fn.MessageJson;
import io.esclusa.message.Message;
import io.esclusa.message.Property;
import io.esclusa.outbound.TargetUrl;
import io.esclusa.push.Parcel;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.regex.Pattern;

/** A queue's message as a CloudEvent 1.0, in binary mode. One that is an event already goes out as it came. */
record OutgoingEvents(ObjectMapper json) {
    private static final Pattern TRACE_PARENT = Pattern.compile("[0-9a-f-]{55}");

    GuardedClient.Post encode(TargetUrl url, Parcel.Event event) {
        Message message = event.message();
        if (QueuedEvents.holdsEvent(message)) {
            MultiMap headers = HttpHeaders.headers().set("User-Agent", "Esclusa");
            headers.set("Content-Type", Event.JSON_FORMAT + "; charset=utf-8");
            return new GuardedClient.Post(url.target("/"), headers, Buffer.buffer(message.body()));
        }
        String contentType = event.contentType();
        MultiMap headers = envelope(message.messageId(), event.source(), event.type(), message.enqueueTime())
                .set("Content-Type", contentType == null ? "application/json" : contentType)
                .set("ce-dequeuecount", Integer.toString(message.dequeueCount()));
        for (Property property : message.systemProperties()) {
            if (property.name().equals("traceparent")
                    && TRACE_PARENT.matcher(property.value()).matches()) {
                headers.set("ce-traceparent", property.value()).set("traceparent", property.value());
            }
        }
        String data = contentType == null ? asJson(message) : message.body();
        return new GuardedClient.Post(url.target("/"), headers, Buffer.buffer(data));
    }

    GuardedClient.Post encode(TargetUrl url, Parcel.Report report) {
        MultiMap headers = envelope(report.id(), report.source(), report.type(), report.timeMillis())
                .set("Content-Type", "application/json");
        return new GuardedClient.Post(url.target("/"), headers, Buffer.buffer(report.json()));
    }

    private static MultiMap envelope(String id, String source, String type, long timeMillis) {
        return HttpHeaders.headers()
                .set("User-Agent", "Esclusa")
                .set("ce-specversion", "1.0")
                .set("ce-id", id)
                .set("ce-source", source)
                .set("ce-type", type)
                .set("ce-time", Instant.ofEpochMilli(timeMillis).toString());
    }

    private String asJson(Message message) {
        try {
            return json.writeValueAsString(MessageJson.of(message, null));
        } catch (JsonProcessingException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
