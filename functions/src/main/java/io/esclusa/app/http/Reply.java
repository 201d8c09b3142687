package io.esclusa.app.http;

import io.esclusa.throttle.RequestIds;
import io.vertx.core.buffer.Buffer;
import java.util.Map;

/**
 * An answer, encoded but not yet sent.
 *
 * @param headers besides, or in place of, those that its interface always adds
 */
public record Reply(int status, Buffer body, String requestId, Map<String, String> headers) {
    public Reply(int status, String body, String requestId, Map<String, String> headers) {
        this(status, Buffer.buffer(body), requestId, headers);
    }

    public static Reply of(int status, Buffer body) {
        return new Reply(status, body, RequestIds.next(), Map.of());
    }

    public static Reply of(int status, String body) {
        return of(status, Buffer.buffer(body));
    }

    public static Reply noContent() {
        return of(204, "");
    }

    /** The answer to a create call: 201, or 204 if the very same thing was there already. */
    public static Reply located(boolean created, String url) {
        return new Reply(created ? 201 : 204, "", RequestIds.next(), Map.of("Location", url));
    }
}
