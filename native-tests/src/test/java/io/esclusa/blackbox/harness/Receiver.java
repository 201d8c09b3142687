package io.esclusa.blackbox.harness;

import io.esclusa.blackbox.client.Endpoint;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** An HTTP server on loopback that pushes go to. It answers 204 until told otherwise. */
public final class Receiver implements AutoCloseable {
    private final List<Push> pushes = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private volatile Consumer<Push> behaviour = push -> push.answer(204);

    /** One request, whose {@code target} is its path and query. */
    public record Push(String target, MultiMap headers, String body, long atNanos, HttpServerResponse response) {
        public String header(String name) {
            return headers.get(name);
        }

        public void answer(int status) {
            response.setStatusCode(status).end();
        }
    }

    public Receiver() {
        this(0);
    }

    public Receiver(int port) {
        server = Wait.of(Endpoint.VERTX
                .createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> {
                    Push push = new Push(
                            request.uri(), request.headers(), body.toString(), System.nanoTime(), request.response());
                    pushes.add(push);
                    behaviour.accept(push);
                }))
                .listen(port, Ports.LOOPBACK));
    }

    /** Lets the instance push to loopback, which by default it refuses. */
    public static Launch allowed(Launch launch) {
        return launch.with("ESCLUSA_PUSH_ALLOWED_RANGES", Ports.LOOPBACK + "/32");
    }

    public int port() {
        return server.actualPort();
    }

    public String url() {
        return "http://" + Ports.LOOPBACK + ":" + port();
    }

    public void does(Consumer<Push> newBehaviour) {
        behaviour = newBehaviour;
    }

    public List<Push> pushes() {
        return List.copyOf(pushes);
    }

    public List<Push> awaitPushes(int count) {
        return Wait.until(count + " pushes have come", this::pushes, all -> all.size() >= count);
    }

    @Override
    public void close() {
        Wait.of(server.close());
    }
}
