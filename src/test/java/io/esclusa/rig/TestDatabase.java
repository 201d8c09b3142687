package io.esclusa.rig;

import io.esclusa.db.Backend;
import io.esclusa.loop.VertxLoop;
import io.smallrye.common.vertx.VertxContext;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Pool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import org.hibernate.boot.MetadataSources;
import org.hibernate.engine.jdbc.spi.SqlExceptionHelper;
import org.hibernate.engine.jdbc.spi.SqlStatementLogger;
import org.hibernate.reactive.mutiny.Mutiny;
import org.hibernate.reactive.pool.ReactiveConnectionPool;
import org.hibernate.reactive.pool.impl.ExternalSqlClientPool;
import org.hibernate.reactive.provider.ReactiveServiceRegistryBuilder;
import org.hibernate.reactive.vertx.VertxInstance;
import org.hibernate.reactive.vertx.impl.ProvidedVertxInstance;

/** One real PostgreSQL for all of the core's tests, with a clock that the tests set. */
public final class TestDatabase extends Postgres {
    private static final int POOL_SIZE = 16;
    private static TestDatabase shared;

    private final VertxLoop thread;
    private final Backend backend;

    private TestDatabase() throws IOException, SQLException {
        super(Map.of("autovacuum", "off", "deadlock_timeout", "100ms"));
        execute("""
                CREATE SEQUENCE public.test_clock;
                CREATE OR REPLACE FUNCTION now_ms() RETURNS bigint LANGUAGE sql VOLATILE
                AS $$ SELECT pg_sequence_last_value('public.test_clock') $$""");
        Vertx vertx = Vertx.vertx();
        thread = new VertxLoop(vertx);
        Pool pool = newPool(vertx, POOL_SIZE);
        backend = new Backend(
                vertx,
                () -> VertxContext.createNewDuplicatedContext(thread.context()),
                pool,
                POOL_SIZE,
                sessions(vertx, pool),
                options());
    }

    static synchronized TestDatabase shared() {
        try {
            if (shared == null) {
                shared = new TestDatabase();
            }
            return shared;
        } catch (IOException | SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    void setClock(long epochMillis) {
        execute("SELECT setval('public.test_clock', " + epochMillis + ")");
    }

    void empty() {
        execute(text("""
                SELECT 'TRUNCATE ' || string_agg(tablename, ', ') FROM pg_tables
                WHERE schemaname = 'esclusa' AND tablename <> 'flyway_schema_history'"""));
    }

    VertxLoop thread() {
        return thread;
    }

    public Backend backend() {
        return backend;
    }

    private static Mutiny.SessionFactory sessions(Vertx vertx, Pool pool) throws IOException {
        MetadataSources sources = new MetadataSources(new ReactiveServiceRegistryBuilder()
                .addService(VertxInstance.class, new ProvidedVertxInstance(vertx))
                .addService(
                        ReactiveConnectionPool.class,
                        new ExternalSqlClientPool(pool, new SqlStatementLogger(), new SqlExceptionHelper(false)))
                .applySetting("hibernate.dialect", "org.hibernate.dialect.PostgreSQLDialect")
                .applySetting("jakarta.persistence.database-product-version", "15")
                .applySetting("hibernate.boot.allow_jdbc_metadata_access", "false")
                .build());
        Path root = Path.of("main/java");
        try (Stream<Path> files = Files.walk(root)) {
            files.map(file -> root.relativize(file).toString())
                    .filter(name -> name.endsWith("Row.java"))
                    .forEach(name -> sources.addAnnotatedClassName(
                            name.replace(".java", "").replace('/', '.')));
        }
        return sources.buildMetadata().buildSessionFactory().unwrap(Mutiny.SessionFactory.class);
    }
}
