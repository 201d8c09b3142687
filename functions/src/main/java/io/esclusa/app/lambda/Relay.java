package io.esclusa.app.lambda;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Hands an event's request to the server in this process, so that it meets the same adapters as any other. */
record Relay(HttpClient client, int port) {
    /** These describe a connection, not the request or response that crosses it. */
    private static final Set<String> PER_HOP =
            Set.of("connection", "content-length", "expect", "keep-alive", "te", "transfer-encoding", "upgrade");

    /** A response in payload format 2.0. */
    @RegisterForReflection
    record Response(
            int statusCode,
            Map<String, String> headers,
            List<String> cookies,
            String body,
            @JsonProperty("isBase64Encoded") boolean base64) {}

    Future<Response> pass(LambdaEvent event) {
        RequestOptions options = new RequestOptions()
                .setMethod(HttpMethod.valueOf(event.method()))
                .setHost(LambdaLoop.HOST)
                .setPort(port)
                .setURI(event.target());
        Objects.requireNonNullElse(event.headers(), Map.<String, String>of()).forEach((name, value) -> {
            if (isEndToEnd(name)) {
                // The client writes each character as one byte.
                options.addHeader(name, new String(value.getBytes(UTF_8), ISO_8859_1));
            }
        });
        if (event.cookies() != null && !event.cookies().isEmpty()) {
            options.putHeader("Cookie", String.join("; ", event.cookies()));
        }
        Buffer content = event.content();
        return client.request(options)
                .compose(request -> request.send(content)
                        .compose(response -> response.body().map(body -> encode(response, body))));
    }

    private static Response encode(HttpClientResponse response, Buffer body) {
        Map<String, String> headers = new LinkedHashMap<>();
        response.headers().forEach((name, value) -> {
            if (isEndToEnd(name) && !name.equalsIgnoreCase("Set-Cookie")) {
                headers.merge(name, value, (first, second) -> first + "," + second);
            }
        });
        String base64 = Base64.getEncoder().encodeToString(body.getBytes());
        return new Response(response.statusCode(), headers, response.cookies(), base64, true);
    }

    private static boolean isEndToEnd(String header) {
        return !PER_HOP.contains(header.toLowerCase(Locale.ROOT));
    }
}
