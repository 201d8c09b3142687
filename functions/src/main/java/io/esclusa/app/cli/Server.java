package io.esclusa.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.ConnectException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Calls the server. Nothing is retried, and no redirect is followed. */
final class Server {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    /** Longer than the server takes over anything, a manifest included. */
    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(150);

    private final Connection connection;
    private final Duration timeout;
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();

    Server() {
        this(ANSWER_TIMEOUT);
    }

    Server(Duration timeout) {
        this.connection = new Connection(System.getenv());
        this.timeout = timeout;
    }

    /** A name as one segment of a path, or a value in a query. */
    static String escape(String name) {
        return URLEncoder.encode(name, UTF_8).replace("+", "%20");
    }

    /** Calls a function with the key of the environment. */
    JsonNode function(String name, Object request) {
        return await(start(connection.account(), name, request)).result();
    }

    CompletableFuture<Answer> start(String authorization, String function, Object request) {
        return send("POST", "/fn/" + function, authorization, Wire.bytes(request));
    }

    /** Calls the operator's API, at a path under {@code /admin/}. */
    JsonNode operator(String method, String path) {
        return await(send(method, "/admin/" + path, connection.operator(), new byte[0]))
                .result();
    }

    Answer operator(String method, String path, Object body) {
        return await(send(method, "/admin/" + path, connection.operator(), Wire.bytes(body)));
    }

    Answer await(CompletableFuture<Answer> call) {
        try {
            return call.join();
        } catch (CompletionException failed) {
            Throwable cause = Objects.requireNonNullElse(failed.getCause(), failed);
            throw new Failure(
                    Exit.UNAVAILABLE,
                    cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException
                            ? "Nothing answers at " + connection + ". Start `esclusa serve`, or set ESCLUSA_URL."
                            : "The call to %s broke off, and may or may not have taken effect: %s"
                                    .formatted(connection, cause));
        }
    }

    private CompletableFuture<Answer> send(String method, String path, String authorization, byte[] body) {
        HttpRequest request = HttpRequest.newBuilder(connection.uri(path))
                .timeout(timeout)
                .header("Authorization", authorization)
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        return client.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray())
                .thenApply(Answer::of);
    }
}
