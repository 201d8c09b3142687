package io.esclusa.blackbox.harness;

import io.esclusa.blackbox.client.Endpoint;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetSocket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** A loopback proxy in front of a database, to break the network between it and an instance. */
public final class DatabaseLink implements AutoCloseable {
    private final Database database;
    private final NetClient client = Endpoint.VERTX.createNetClient();
    private final NetServer server;
    private final Set<NetSocket> sockets = ConcurrentHashMap.newKeySet();
    private volatile boolean cut;
    private volatile boolean dropsRequests;
    private volatile boolean dropsAnswers;
    private volatile long delayMillis;

    public DatabaseLink(Database database) {
        this.database = database;
        server = Wait.of(
                Endpoint.VERTX.createNetServer().connectHandler(this::accept).listen(Ports.free(), Ports.LOOPBACK));
    }

    public String url() {
        return database.urlThrough(server.actualPort());
    }

    /** Closes every connection, and each new one at once, as when the database is down. */
    public void cut() {
        cut = true;
        sockets.forEach(NetSocket::close);
    }

    /** Drops all bytes and closes nothing, as a broken network does. A connection that has lost bytes stays dead. */
    public void silence() {
        dropsRequests = true;
        dropsAnswers = true;
    }

    /** Lets statements reach the database, and drops its answers. */
    public void loseAnswers() {
        dropsAnswers = true;
    }

    /** Delays the database's answers. */
    public void slow(Duration delay) {
        delayMillis = delay.toMillis();
    }

    public void heal() {
        cut = false;
        dropsRequests = false;
        dropsAnswers = false;
        delayMillis = 0;
    }

    @Override
    public void close() {
        Wait.of(Future.join(server.close(), client.close()));
    }

    private void accept(NetSocket instance) {
        if (cut) {
            instance.close();
            return;
        }
        instance.pause();
        sockets.add(instance);
        instance.closeHandler(closed -> sockets.remove(instance));
        client.connect(database.port(), Ports.LOOPBACK)
                .onFailure(refused -> instance.close())
                .onSuccess(postgres -> {
                    new Direction(postgres, () -> dropsRequests, () -> 0).readFrom(instance);
                    new Direction(instance, () -> dropsAnswers, () -> delayMillis).readFrom(postgres);
                    instance.resume();
                });
    }

    /** Half of a connection. Bytes keep their order when the delay changes. */
    private static final class Direction {
        private final NetSocket to;
        private final BooleanSupplier drops;
        private final LongSupplier delayMillis;
        private Future<Void> passed = Future.succeededFuture();
        private boolean dead;

        Direction(NetSocket to, BooleanSupplier drops, LongSupplier delayMillis) {
            this.to = to;
            this.drops = drops;
            this.delayMillis = delayMillis;
        }

        void readFrom(NetSocket from) {
            from.handler(this::pass).exceptionHandler(reset -> to.close());
            from.endHandler(end -> passed.onComplete(flushed -> to.close()));
        }

        private void pass(Buffer bytes) {
            dead |= drops.getAsBoolean();
            if (!dead) {
                long delay = delayMillis.getAsLong();
                Future<Void> due = delay == 0 ? Future.succeededFuture() : Endpoint.VERTX.timer(delay);
                passed = passed.compose(earlier -> due).andThen(now -> to.write(bytes));
            }
        }
    }
}
