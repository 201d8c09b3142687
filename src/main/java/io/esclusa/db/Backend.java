package io.esclusa.db;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.sqlclient.Pool;
import org.hibernate.reactive.mutiny.Mutiny;

/**
 * An instance's access to PostgreSQL. Hibernate Reactive and the hand-written SQL share the one pool.
 *
 * @param context the loop's context
 * @param connectOptions for the connection that listens for other instances, which is outside the pool
 */
public record Backend(
        Vertx vertx,
        Context context,
        Pool pool,
        int poolSize,
        Mutiny.SessionFactory sessions,
        PgConnectOptions connectOptions) {}
