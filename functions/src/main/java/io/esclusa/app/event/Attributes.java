package io.esclusa.app.event;

import static java.util.Objects.requireNonNull;

import io.esclusa.error.ApiException;
import io.esclusa.throttle.RequestIds;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** An event's context attributes as text, by name. Extensions may have any name, so this is a map. */
public record Attributes(Map<String, String> values) {
    static final String CONTENT_TYPE = "datacontenttype";
    static final List<String> URIS = List.of("source", "dataschema");

    private static final List<String> REQUIRED = List.of("specversion", "id", "source", "type");
    private static final List<String> OPTIONAL = List.of(CONTENT_TYPE, "dataschema", "subject", "time");
    private static final Pattern NAME = Pattern.compile("(?!data$)[a-z0-9]+");

    /** The id is kept through a hold, for the reply. */
    private static final int MAX_ID_CHARS = 2048;

    /** What a consumer's SDK could not read is refused here, where the sender can still hear of it. */
    public Attributes {
        for (String name : REQUIRED) {
            if (values.getOrDefault(name, "").isEmpty()) {
                throw fault(name, "is required");
            }
        }
        values.forEach(Attributes::check);
    }

    /** Those of a new event with JSON data, which answers the event of the given id. */
    static Attributes ofReply(String type, String source, String causeId) {
        Map<String, String> reply = new LinkedHashMap<>();
        reply.put("specversion", "1.0");
        reply.put("id", RequestIds.next());
        reply.put("source", source);
        reply.put("type", type);
        reply.put("time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
        reply.put("causationid", causeId);
        reply.put(CONTENT_TYPE, "application/json");
        return new Attributes(reply);
    }

    public String type() {
        return requireNonNull(values.get("type"));
    }

    String id() {
        return requireNonNull(values.get("id"));
    }

    /** The specification's own attributes are all strings in JSON. */
    static boolean isExtension(String name) {
        return !REQUIRED.contains(name) && !OPTIONAL.contains(name);
    }

    static ApiException fault(String name, String fault) {
        return ApiException.invalid("The event's attribute %.100s %s.".formatted(name, fault));
    }

    private static void check(String name, String value) {
        if (!NAME.matcher(name).matches()) {
            throw fault(name, "needs a name of lower-case letters and digits, other than data");
        }
        if (name.equals("specversion") && !value.equals("1.0")) {
            throw fault(name, "must be 1.0");
        }
        if (name.equals("id") && value.length() > MAX_ID_CHARS) {
            throw fault(name, "has more than " + MAX_ID_CHARS + " characters");
        }
        try {
            if (name.equals("time")) {
                var unused = OffsetDateTime.parse(value);
            } else if (URIS.contains(name)) {
                var unused = new URI(value);
            }
        } catch (DateTimeParseException notATime) {
            throw fault(name, "must be a timestamp as in RFC 3339, such as 2030-01-31T12:00:00Z");
        } catch (URISyntaxException notAUri) {
            throw fault(name, "must be a URI reference");
        }
    }
}
