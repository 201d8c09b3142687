package io.esclusa.db;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Pool;
import java.util.function.Supplier;
import org.hibernate.reactive.mutiny.Mutiny;

/**
 * An instance's access to PostgreSQL. Hibernate Reactive and the hand-written SQL share the one pool.
 *
 * @param sessionContexts makes a new duplicate of the loop's context, in which Hibernate may keep a session
 * @param connectOptions for the connection that listens for other instances, which is outside the pool
 */
public record Backend(
        Vertx vertx,
        Supplier<Context> sessionContexts,
        Pool pool,
        int poolSize,
        Mutiny.SessionFactory sessions,
        PgConnectOptions connectOptions) {}
