package io.esclusa.rig;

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
import java.util.Map;
import org.flywaydb.core.Flyway;

/** A real PostgreSQL with the schema. */
public abstract class Postgres {
    private final EmbeddedPostgres server;
    private final Connection connection;

    protected Postgres(Map<String, String> serverConfig) throws IOException, SQLException {
        EmbeddedPostgres.Builder builder = EmbeddedPostgres.builder().setPGStartupWait(Duration.ofMinutes(1));
        serverConfig.forEach(builder::setServerConfig);
        server = builder.start();
        Flyway.configure()
                .dataSource(server.getPostgresDatabase())
                .schemas("esclusa")
                .load()
                .migrate();
        connection = connect();
    }

    /** A connection of the caller's own. */
    public final Connection connect() throws SQLException {
        Connection opened = server.getPostgresDatabase().getConnection();
        opened.setSchema("esclusa");
        return opened;
    }

    public final String jdbcUrl() {
        return server.getJdbcUrl("postgres", "postgres");
    }

    public final void execute(String sql) {
        try (var statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** The first column of the first row. */
    public final long number(String sql) {
        return Math.round(Double.parseDouble(text(sql)));
    }

    public final String text(String sql) {
        try (var statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            rows.next();
            return rows.getString(1);
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    protected final PgConnectOptions options() {
        return new PgConnectOptions()
                .setPort(server.getPort())
                .setHost("127.0.0.1")
                .setUser("postgres")
                .setDatabase("postgres")
                .setCachePreparedStatements(true);
    }

    protected final Pool newPool(Vertx vertx, int size) {
        return PgBuilder.pool()
                .using(vertx)
                .connectingTo(options())
                .with(new PoolOptions().setMaxSize(size))
                .build();
    }

    protected final void stop() throws IOException {
        server.close();
    }
}
