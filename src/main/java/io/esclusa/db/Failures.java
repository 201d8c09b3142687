package io.esclusa.db;

import io.vertx.core.VertxException;
import io.vertx.core.impl.NoStackTraceThrowable;
import io.vertx.pgclient.PgException;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.microprofile.faulttolerance.exceptions.FaultToleranceException;

/** Tells the kinds of database failure apart. */
final class Failures {
    /** SQLSTATEs: connection, login, no such database, out of resources, shutting down, I/O, read-only standby. */
    private static final Pattern OUTAGE_STATE = Pattern.compile("(08|28|3D|53|57|58)...|25006|25P03");

    private Failures() {}

    /** The database cannot be reached or cannot work. Whether a write took effect is unknown. */
    static boolean isOutage(Throwable failure) {
        return causes(failure)
                .anyMatch(cause -> cause instanceof PgException error
                        ? OUTAGE_STATE.matcher(error.getSqlState()).matches()
                        : cause instanceof IOException
                                || cause instanceof VertxException
                                || cause instanceof NoStackTraceThrowable
                                || cause instanceof FaultToleranceException);
    }

    static boolean isDiskFull(Throwable failure) {
        return causes(failure)
                .anyMatch(cause -> cause instanceof PgException error
                        && error.getSqlState().equals("53100"));
    }

    /** The database answered with an error, so it rolled the transaction back. */
    static boolean isRolledBack(Throwable failure) {
        return failure instanceof PgException && !isOutage(failure);
    }

    /** The transaction was rolled back to end a deadlock, or lost a race for a new key. It can succeed next time. */
    static boolean isCollision(Throwable failure) {
        return causes(failure)
                .anyMatch(cause -> cause instanceof PgException error
                        && (error.getSqlState().startsWith("40")
                                || error.getSqlState().equals("23505")));
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(10);
    }
}
