package io.esclusa.blackbox.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** One keep-alive connection, opened at first use, and again if the server closes it. It adds nothing to requests. */
public final class Link implements AutoCloseable {
    private final Context context = Endpoint.VERTX.getOrCreateContext();
    private final AtomicInteger opened = new AtomicInteger();
    private final HttpClient client;

    Link(Endpoint endpoint) {
        client = Endpoint.VERTX
                .httpClientBuilder()
                .with(new HttpClientOptions().setDefaultHost(Ports.LOOPBACK).setDefaultPort(endpoint.port()))
                .with(new PoolOptions().setHttp1MaxSize(1))
                .withConnectHandler(connection -> {
                    opened.incrementAndGet();
                    connection.exceptionHandler(alsoFailsTheRequest -> {});
                })
                .build();
    }

    public Reply send(Request request) {
        return Wait.of(sendAsync(request));
    }

    public Future<Reply> sendAsync(Request request) {
        long startNanos = System.nanoTime();
        return exchange(request, outgoing -> {
            Future<Reply> reply = outgoing.response()
                    .compose(response -> response.body()
                            .map(body -> new Reply(
                                    response.statusCode(),
                                    response.headers(),
                                    body.toString(UTF_8),
                                    Duration.ofNanos(System.nanoTime() - startNanos))));
            write(request, outgoing);
            return reply;
        });
    }

    /** Sends the whole request, and closes the connection after the given time, whatever has come back. */
    public Future<Void> abandon(Request request, Duration after) {
        return exchange(
                        request,
                        outgoing -> write(request, outgoing)
                                .compose(sent -> after.isZero()
                                        ? Future.succeededFuture()
                                        : Endpoint.VERTX.timer(after.toMillis()))
                                .eventually(() -> outgoing.connection().close()))
                .mapEmpty();
    }

    /** How many connections it has taken so far. */
    public int connectionsOpened() {
        return opened.get();
    }

    public Future<Void> hangUp() {
        return client.close();
    }

    @Override
    public void close() {
        Wait.of(hangUp());
    }

    // On the event loop throughout: a handler that is set from another thread can miss the response's body.
    private <T> Future<T> exchange(Request request, Function<HttpClientRequest, Future<T>> steps) {
        return Future.future(result -> context.runOnContext(now -> Future.succeededFuture()
                .compose(start -> client.request(HttpMethod.valueOf(request.method()), request.target()))
                .compose(steps)
                .onComplete(result)));
    }

    private static Future<Void> write(Request request, HttpClientRequest outgoing) {
        outgoing.exceptionHandler(alsoFailsTheResponse -> {}).headers().addAll(request.headers());
        if (!request.headers().containsKey("Expect")) {
            return request.body().length() == 0 ? outgoing.end() : outgoing.end(request.body());
        }
        return outgoing.putHeader(
                        "Content-Length", Integer.toString(request.body().length()))
                .continueHandler(goOn -> outgoing.end(request.body()))
                .sendHead();
    }
}
