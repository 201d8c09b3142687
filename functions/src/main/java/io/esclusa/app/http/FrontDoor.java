package io.esclusa.app.http;

import io.esclusa.Engine;
import io.esclusa.app.bounds.CallMemory;
import io.esclusa.app.bounds.Claim;
import io.quarkus.arc.All;
import io.quarkus.runtime.StartupEvent;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The first route of every request. It reads the body and hands the request to the interface that owns its first path
 * segment. Funqy and Quarkus REST see only what an interface has authenticated and passed on.
 */
@Singleton
class FrontDoor {
    private static final String UNREADABLE_PATH = "/%";
    static final Surface NOWHERE = new Surface() {
        @Override
        public Set<String> roots() {
            return Set.of();
        }

        @Override
        public void serve(Exchange exchange) {
            exchange.refuse(Refusals.noSuchPath());
        }
    };

    private final Engine engine;
    private final CallMemory memory;
    private final Map<String, Surface> surfaceByRoot = new HashMap<>();

    FrontDoor(Engine engine, CallMemory memory, @All List<Surface> surfaces) {
        this.memory = memory;
        this.engine = engine;
        surfaces.forEach(surface -> surface.roots().forEach(root -> surfaceByRoot.put(root, surface)));
    }

    /** Not when the router is made, which is before the database is ready for the engine. */
    void open(@Observes @Priority(Integer.MAX_VALUE) StartupEvent started, Router router) {
        router.route().order(Integer.MIN_VALUE).handler(this::enter).failureHandler(this::fail);
    }

    private void enter(RoutingContext routing) {
        if (Exchange.wasPassedOn(routing)) {
            routing.next();
        } else {
            begin(routing).readAndServe();
        }
    }

    private void fail(RoutingContext routing) {
        Exchange exchange = Exchange.wasPassedOn(routing) ? Exchange.of(routing) : begin(routing);
        Throwable failure = routing.failure();
        int status = routing.statusCode();
        exchange.refuse(failure == null || Refusals.blamesClient(status) ? Refusals.ofStatus(status) : failure);
    }

    private Exchange begin(RoutingContext routing) {
        String path = pathOf(routing);
        int rootEnd = path.indexOf('/', 1);
        String root = path.substring(1, rootEnd < 0 ? path.length() : rootEnd);
        return new Exchange(routing, path, surfaceByRoot.getOrDefault(root, NOWHERE), engine, new Claim(memory));
    }

    /** Normalised, as the later routes see it, so that no spelling of a path gets round its guard. */
    private static String pathOf(RoutingContext routing) {
        try {
            return routing.normalizedPath();
        } catch (IllegalArgumentException badEscape) {
            return UNREADABLE_PATH;
        }
    }
}
