package io.esclusa.bench;

import io.esclusa.db.Backend;
import io.esclusa.db.Datastore;
import io.esclusa.db.Datastores;
import io.esclusa.loop.VertxLoop;
import io.esclusa.rig.Futures;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import org.flywaydb.core.Flyway;

/** A PostgreSQL on the real clock, with the schema and one account, whose id is 1. */
final class BenchDatabase implements AutoCloseable {
    static final long ACCOUNT = 1;
    private static final int POOL_SIZE = 8;

    private final EmbeddedPostgres postgres;
    private final Vertx vertx = Vertx.vertx();

    /** One instance's loop, and its own connections. */
    record Node(VertxLoop loop, Datastore datastore) {}

    BenchDatabase() throws IOException, SQLException {
        postgres = EmbeddedPostgres.builder()
                .setPGStartupWait(Duration.ofMinutes(1))
                .start();
        Flyway.configure()
                .dataSource(postgres.getPostgresDatabase())
                .schemas("esclusa")
                .load()
                .migrate();
        execute("INSERT INTO account (id, name) VALUES (1, 'hot')");
    }

    Node newNode() {
        VertxLoop loop = new VertxLoop(vertx);
        PgConnectOptions options = new PgConnectOptions()
                .setPort(postgres.getPort())
                .setHost("127.0.0.1")
                .setUser("postgres")
                .setDatabase("postgres")
                .setCachePreparedStatements(true);
        Pool pool = PgBuilder.pool()
                .using(vertx)
                .connectingTo(options)
                .with(new PoolOptions().setMaxSize(POOL_SIZE))
                .build();
        return new Node(
                loop,
                Datastores.over(new Backend(vertx, loop::context, pool, POOL_SIZE, null, options), loop)
                        .hot());
    }

    String jdbcUrl() {
        return postgres.getJdbcUrl("postgres", "postgres");
    }

    /** Returns the first column of the first row, or 0 if there is none. */
    long execute(String sql) throws SQLException {
        try (Connection connection = postgres.getPostgresDatabase().getConnection();
                var statement = connection.createStatement()) {
            connection.setSchema("esclusa");
            if (!statement.execute(sql)) {
                return 0;
            }
            try (ResultSet rows = statement.getResultSet()) {
                return rows.next() ? rows.getLong(1) : 0;
            }
        }
    }

    @Override
    public void close() throws IOException {
        Futures.await(vertx.close());
        postgres.close();
    }
}
