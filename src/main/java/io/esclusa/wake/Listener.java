package io.esclusa.wake;

import io.esclusa.db.Backend;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The connection on which other instances' notices arrive. It is opened on demand, and again after a loss. */
final class Listener {
    static final String CHANNEL = "esclusa_wake";
    private static final Logger LOG = Logger.getLogger(Listener.class);
    private static final long RECONNECT_AFTER_MILLIS = 500;

    private final Loop loop;
    private final Backend backend;
    private final Consumer<String> onNotice;
    private final Runnable onListening;
    private @Nullable Future<PgConnection> connection;
    private long nextAttemptMillis = Long.MIN_VALUE;

    Listener(Loop loop, Backend backend, Consumer<String> onNotice, Runnable onListening) {
        this.loop = loop;
        this.backend = backend;
        this.onNotice = onNotice;
        this.onListening = onListening;
    }

    void ensureConnected() {
        if (connection != null || loop.millis() < nextAttemptMillis) {
            return;
        }
        nextAttemptMillis = loop.millis() + RECONNECT_AFTER_MILLIS;
        // Unlike a pooled connection, this one is silent by design.
        PgConnectOptions options = new PgConnectOptions(backend.connectOptions());
        options.setReadIdleTimeout(0).setIdleTimeout(0).setTcpKeepAlive(true);
        connection = PgConnection.connect(backend.vertx(), options);
        connection.onSuccess(this::listenOn).onFailure(failure -> {
            LOG.debugf("Cannot listen for other instances: %s", failure);
            connection = null;
        });
    }

    void close() {
        nextAttemptMillis = Long.MAX_VALUE;
        if (connection != null) {
            connection.onSuccess(PgConnection::close);
        }
    }

    private void listenOn(PgConnection opened) {
        opened.notificationHandler(notice -> onNotice.accept(notice.getPayload()))
                .closeHandler(closed -> connection = null);
        // If LISTEN is refused, as by some poolers, the idle connection stays, and the slow poll does the work.
        opened.query("LISTEN " + CHANNEL).execute().onSuccess(listening -> onListening.run());
    }
}
