package io.esclusa.app.lambda;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.esclusa.Engine;
import io.esclusa.app.http.Json;
import io.esclusa.error.ApiException;
import io.esclusa.maintain.Maintenance;
import io.quarkus.arc.Unremovable;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.quarkus.vertx.http.HttpServer;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientOptions;
import jakarta.inject.Singleton;
import org.jboss.logging.Logger;

/** Takes Lambda's invocations one after another, for as long as the process lives. */
@Singleton
@Unremovable
public final class LambdaLoop implements QuarkusApplication {
    public static final String HOST = "127.0.0.1";

    private static final Logger LOG = Logger.getLogger(LambdaLoop.class);

    private final Engine engine;
    private final Vertx vertx;
    private final HttpServer server;
    private final ObjectMapper mapper;

    @RegisterForReflection(targets = {Failure.class, Maintenance.Report.class})
    record Failure(String errorType, String errorMessage) {}

    LambdaLoop(Engine engine, Vertx vertx, HttpServer server, ObjectMapper mapper) {
        this.engine = engine;
        this.vertx = vertx;
        this.server = server;
        this.mapper = mapper;
    }

    @Override
    public int run(String... args) {
        // A connection that was kept through a freeze could reach its idle limit just as the next request is sent.
        HttpClientOptions options = new HttpClientOptions().setKeepAlive(false);
        Relay relay = new Relay(vertx.createHttpClient(options), server.getPort());
        RuntimeApi api = new RuntimeApi(vertx.createHttpClient(), requireNonNull(System.getenv(RuntimeApi.ADDRESS)));
        vertx.runOnContext(start -> serveNext(api, relay));
        Quarkus.waitForExit();
        return 0;
    }

    private void serveNext(RuntimeApi api, Relay relay) {
        api.next()
                .compose(invocation -> Future.succeededFuture(invocation.event())
                        .compose(event -> answer(event, relay))
                        .compose(
                                answer -> api.respond(invocation, answer),
                                failure -> api.fail(invocation, describe(failure, invocation))))
                .onComplete(served -> serveNext(api, relay), failure -> {
                    LOG.errorf("Lambda's runtime API cannot be used: %s", failure.getMessage());
                    Quarkus.asyncExit(1);
                });
    }

    /** A tick needs no credential: only those whom IAM lets invoke the function can send one. */
    private Future<Buffer> answer(Buffer json, Relay relay) {
        LambdaEvent event = Json.read(json.getBytes(), LambdaEvent.class);
        return event.isTick()
                ? engine.maintain().map(this::write)
                : relay.pass(event).map(this::write);
    }

    /** Only our own messages are shown. A library's may quote a header or a URL. */
    private Buffer describe(Throwable thrown, RuntimeApi.Invocation invocation) {
        Failure failure = thrown instanceof ApiException meant
                ? new Failure(meant.code().wireName(), meant.getMessage())
                : new Failure(thrown.getClass().getName(), "The event could not be served.");
        LOG.errorf("Invocation %s failed: %s: %s", invocation.id(), failure.errorType(), failure.errorMessage());
        return write(failure);
    }

    private Buffer write(Object value) {
        return Buffer.buffer(Json.write(mapper, value));
    }
}
