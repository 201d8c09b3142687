package io.esclusa.bench;

import io.esclusa.db.Backend;
import io.esclusa.db.Datastore;
import io.esclusa.db.Datastores;
import io.esclusa.loop.VertxLoop;
import io.esclusa.rig.Futures;
import io.esclusa.rig.Postgres;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;

/** A PostgreSQL on the real clock, with one account, whose id is 1. */
final class BenchDatabase extends Postgres implements AutoCloseable {
    static final long ACCOUNT = 1;
    private static final int POOL_SIZE = 8;

    private final Vertx vertx = Vertx.vertx();

    /** One instance's loop, and its own connections. */
    record Node(VertxLoop loop, Datastore datastore) {}

    BenchDatabase() throws IOException, SQLException {
        super(Map.of());
        execute("INSERT INTO account (id, name) VALUES (1, 'hot')");
    }

    Node newNode() {
        VertxLoop loop = new VertxLoop(vertx);
        Backend backend = new Backend(vertx, loop::context, newPool(vertx, POOL_SIZE), POOL_SIZE, null, options());
        return new Node(loop, Datastores.over(backend, loop).hot());
    }

    @Override
    public void close() throws IOException {
        Futures.await(vertx.close());
        stop();
    }
}
