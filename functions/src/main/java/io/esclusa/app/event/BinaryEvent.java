package io.esclusa.app.event;

import io.esclusa.app.http.Reply;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** An event whose attributes are headers, and whose data is the body. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record BinaryEvent(Attributes attributes, byte[] data) implements Event {
    private static final String PREFIX = "ce-";

    static BinaryEvent read(MultiMap headers, byte[] body) {
        Map<String, String> values = new LinkedHashMap<>();
        headers.forEach((header, value) -> {
            if (header.regionMatches(true, 0, PREFIX, 0, PREFIX.length())) {
                String name = header.substring(PREFIX.length()).toLowerCase(Locale.ROOT);
                if (values.put(name, HeaderValues.decode(name, value)) != null) {
                    throw Attributes.fault(name, "is given twice");
                }
            }
        });
        String contentType = headers.get(HttpHeaders.CONTENT_TYPE);
        if (contentType != null && !contentType.isEmpty()) {
            values.put(Attributes.CONTENT_TYPE, contentType);
        }
        return new BinaryEvent(new Attributes(values), body);
    }

    @Override
    public String json() {
        return EventJson.write(attributes, data);
    }

    static Reply reply(Attributes attributes, String jsonData) {
        Map<String, String> headers = new LinkedHashMap<>();
        attributes.values().forEach((name, value) -> {
            if (name.equals(Attributes.CONTENT_TYPE)) {
                headers.put("Content-Type", value);
            } else {
                headers.put(PREFIX + name, HeaderValues.encode(value));
            }
        });
        return new Reply(200, jsonData, attributes.id(), headers);
    }
}
