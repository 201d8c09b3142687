package io.esclusa.app.http;

import io.esclusa.error.ApiException;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.core.MediaType;
import java.util.Set;

/** One of the interfaces that share the port. Any bean of this type is served. */
public interface Surface {
    /** The first path segments that it owns. */
    Set<String> roots();

    /** Authenticates the request, whose body has arrived, and then answers it or passes it on. */
    void serve(Exchange exchange);

    /** Adds the headers that all of its replies carry. */
    default void stamp(MultiMap headers, String requestId) {
        headers.set(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON);
    }

    /** The error in its own vocabulary, where that differs. */
    default ApiException reword(ApiException error) {
        return error;
    }

    default String errorBody(ApiException error, String requestId, HttpServerRequest request) {
        return Json.write(new ErrorJson(error.code().wireName(), error.getMessage(), requestId));
    }
}
