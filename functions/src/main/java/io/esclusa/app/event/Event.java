package io.esclusa.app.event;

import io.esclusa.app.http.Reply;
import io.esclusa.error.ApiException;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A valid CloudEvent 1.0, in the content mode of HTTP in which it came. */
public sealed interface Event permits BinaryEvent, StructuredEvent {
    /** The media type of an event in the JSON format. */
    String JSON_FORMAT = "application/cloudevents+json";

    /** Whether a request claims to carry an event. */
    static boolean isAnnouncedBy(MultiMap headers) {
        return headers.contains("ce-specversion") || headers.contains("ce-id") || hasEventFormat(headers);
    }

    static Event read(MultiMap headers, byte[] body) {
        if (!isAnnouncedBy(headers)) {
            throw ApiException.invalid("This path takes a CloudEvent: the headers ce-specversion, ce-id, ce-source and"
                    + " ce-type, or a body of the type " + JSON_FORMAT + ".");
        }
        if (!hasEventFormat(headers)) {
            return BinaryEvent.read(headers, body);
        }
        if (!MediaTypes.essence(headers.get(HttpHeaders.CONTENT_TYPE)).equals(JSON_FORMAT)) {
            throw ApiException.invalid(
                    "A structured event has the type " + JSON_FORMAT + ". Batches and other formats are not taken.");
        }
        return StructuredEvent.read(body);
    }

    private static boolean hasEventFormat(MultiMap headers) {
        return MediaTypes.essence(headers.get(HttpHeaders.CONTENT_TYPE)).startsWith("application/cloudevents");
    }

    Attributes attributes();

    /** Empty if it has none. */
    byte[] data();

    /** The whole event, in the JSON format. */
    String json();

    /** Makes JSON data into an event that answers this one in the same content mode. It does not keep this one alive. */
    default Function<String, Reply> replier(String type, String source) {
        String cause = attributes().id();
        BiFunction<Attributes, String, Reply> encoder =
                this instanceof BinaryEvent ? BinaryEvent::reply : StructuredEvent::reply;
        return data -> encoder.apply(Attributes.ofReply(type, source, cause), data);
    }
}
