package io.esclusa.blackbox.client;

import io.vertx.core.buffer.Buffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** An HTTP request exactly as it goes on the wire. */
public record Request(String method, String target, Map<String, String> headers, Buffer body) {
    public static Request of(String method, String target) {
        return of(method, target, "");
    }

    public static Request of(String method, String target, String body) {
        return new Request(method, target, Map.of(), Buffer.buffer(body));
    }

    public Request with(String header, String value) {
        Map<String, String> changed = new LinkedHashMap<>(headers);
        changed.put(header, value);
        return new Request(method, target, changed, body);
    }

    public Request without(String header) {
        Map<String, String> changed = new LinkedHashMap<>(headers);
        changed.remove(header);
        return new Request(method, target, changed, body);
    }

    /** This request with the header, unless it has it already. */
    public Request withDefault(String header, String value) {
        return headers.containsKey(header) ? this : with(header, value);
    }
}
