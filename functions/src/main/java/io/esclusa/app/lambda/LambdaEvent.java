package io.esclusa.app.lambda;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.esclusa.error.ApiException;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.vertx.core.buffer.Buffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is read of an event: a request in payload format 2.0, as a function URL or an HTTP API sends it, or a tick. */
@RegisterForReflection
@JsonIgnoreProperties(ignoreUnknown = true)
record LambdaEvent(
        @JsonProperty("detail-type") @Nullable String detailType,
        @Nullable RequestContext requestContext,
        @Nullable String rawPath,
        @Nullable String rawQueryString,
        @Nullable Map<String, String> headers,
        @Nullable List<String> cookies,
        @Nullable String body,
        @JsonProperty("isBase64Encoded") boolean base64) {

    @JsonIgnoreProperties(ignoreUnknown = true)
    record RequestContext(@Nullable Http http) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Http(@Nullable String method) {}

    /** Whether it comes from a schedule of EventBridge. */
    boolean isTick() {
        return "Scheduled Event".equals(detailType);
    }

    String method() {
        String method = requestContext == null || requestContext.http() == null
                ? null
                : requestContext.http().method();
        if (method == null || rawPath == null) {
            throw ApiException.invalid(
                    "The event is neither an HTTP request in payload format 2.0 nor a Scheduled Event.");
        }
        return method;
    }

    /** As it stood on the request line, since MNS signatures cover it. */
    String target() {
        return rawPath + (rawQueryString == null || rawQueryString.isEmpty() ? "" : "?" + rawQueryString);
    }

    Buffer content() {
        if (body == null) {
            return Buffer.buffer();
        }
        return base64 ? Buffer.buffer(Base64.getDecoder().decode(body)) : Buffer.buffer(body);
    }

    /** The query may hold a token, and the headers a key. */
    @Override
    public String toString() {
        return "an event of Lambda";
    }
}
