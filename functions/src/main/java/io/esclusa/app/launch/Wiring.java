package io.esclusa.app.launch;

import io.esclusa.Engine;
import io.esclusa.Settings;
import io.esclusa.db.Backend;
import io.esclusa.install.OperatorToken;
import io.esclusa.loop.VertxLoop;
import io.esclusa.push.Transport;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.vertx.core.runtime.context.VertxContextSafetyToggle;
import io.smallrye.common.vertx.VertxContext;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Pool;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.hibernate.reactive.mutiny.Mutiny;

/** Builds the core, which knows no CDI, offers it to the adapters as beans, and ties it to the application's life. */
final class Wiring {
    @Singleton
    Launch launch() {
        return Launcher.current();
    }

    @Singleton
    VertxLoop loop(Vertx vertx) {
        return new VertxLoop(vertx);
    }

    @Singleton
    Backend backend(
            Launch launch,
            Vertx vertx,
            VertxLoop loop,
            Pool pool,
            Mutiny.SessionFactory sessions,
            @ConfigProperty(name = "quarkus.datasource.reactive.max-size") int poolSize) {
        PgConnectOptions options = Connections.options(launch.database());
        return new Backend(vertx, () -> sessionContext(loop), pool, poolSize, sessions, options);
    }

    @Singleton
    Engine engine(Launch launch, Settings settings, VertxLoop loop, Backend backend, Transport transport) {
        return new Engine(settings, launch.masterKey(), loop, backend, transport);
    }

    @Singleton
    Access access(Preparation preparation) {
        return preparation.prepare();
    }

    @Singleton
    OperatorToken operatorToken(Access access) {
        return new OperatorToken(access.operatorToken());
    }

    /** Asking for the access makes the database ready, and this runs before the port opens. */
    void start(@Observes StartupEvent event, Access access, Engine engine) {
        engine.start();
    }

    /** Quarkus then refuses new requests, and waits for those in flight, which now have no reason to linger. */
    void drain(@Observes ShutdownDelayInitiatedEvent event, Engine engine) {
        engine.drain();
    }

    /** Every request has been answered by now. Their figures are worth a short wait, but not a hung shutdown. */
    void stop(@Observes ShutdownEvent event, Engine engine) {
        engine.recorder()
                .flush()
                .toCompletionStage()
                .toCompletableFuture()
                .completeOnTimeout(null, 2, TimeUnit.SECONDS)
                .join();
    }

    /** Quarkus lets Hibernate run only in a context that is declared to serve one unit of work. */
    private static Context sessionContext(VertxLoop loop) {
        Context context = VertxContext.createNewDuplicatedContext(loop.context());
        VertxContextSafetyToggle.setContextSafe(context, true);
        return context;
    }
}
