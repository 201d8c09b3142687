package io.esclusa.app.http;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.flow.RuleRefused;
import io.esclusa.throttle.RequestIds;
import io.esclusa.throttle.Throttled;
import io.quarkus.funqy.runtime.ApplicationException;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.WebApplicationException;
import java.util.Map;
import org.jboss.logging.Logger;

/** The one place where a failure becomes a status, headers and a body, for every interface. */
public final class Refusals {
    private static final Logger LOG = Logger.getLogger(Refusals.class);

    private Refusals() {}

    public static ApiException noSuchPath() {
        return new ApiException(ErrorCode.NOT_FOUND, "Nothing is served at this path.");
    }

    public static ApiException wrongMethod() {
        return new ApiException(ErrorCode.METHOD_NOT_ALLOWED, "This path does not take this method.");
    }

    static boolean blamesClient(int status) {
        return status >= 400 && status < 500;
    }

    /** Words a refusal of which a framework gave only the status. */
    static RuntimeException ofStatus(int status) {
        return switch (status) {
            case 404 -> noSuchPath();
            case 405 -> wrongMethod();
            default ->
                blamesClient(status)
                        ? ApiException.invalid("The request line or a header is malformed.")
                        : new IllegalStateException("A route failed with status " + status);
        };
    }

    static Reply replyTo(Throwable thrown, Surface surface, HttpServerRequest request) {
        Throwable failure = unwrap(thrown);
        String requestId = RequestIds.of(failure);
        ApiException error = failure instanceof ApiException meant ? surface.reword(meant) : logged(failure, requestId);
        Reply usual = new Reply(
                error.code().status(), surface.errorBody(error, requestId, request), requestId, headersOf(error));
        return failure instanceof RuleRefused refused ? RuleRefusals.adapt(usual, refused.rule()) : usual;
    }

    static Map<String, String> headersOf(ApiException error) {
        if (error instanceof Throttled throttled) {
            return Map.of(
                    "Retry-After", Long.toString(throttled.retryAfterSeconds()),
                    "x-esclusa-throttle", throttled.policy().wireName(),
                    "x-esclusa-hold-ms", Integer.toString(throttled.heldMillis()));
        }
        return switch (error.code()) {
            case UNAUTHORIZED -> Map.of("WWW-Authenticate", "Bearer");
            case SERVICE_UNAVAILABLE -> Map.of("Retry-After", "1");
            default -> Map.of();
        };
    }

    private static Throwable unwrap(Throwable thrown) {
        if (thrown instanceof WebApplicationException refused) {
            return refused.getCause() instanceof ApiException meant
                    ? meant
                    : ofStatus(refused.getResponse().getStatus());
        }
        return thrown instanceof ApplicationException && thrown.getCause() != null ? thrown.getCause() : thrown;
    }

    private static ApiException logged(Throwable fault, String requestId) {
        LOG.errorf(fault, "Request %s failed", requestId);
        return new ApiException(ErrorCode.INTERNAL_ERROR, "Internal error. The log has it under the request id.");
    }
}
