package io.esclusa.db;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.loop.Loop;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jboss.logging.Logger;

/**
 * A share of the connection pool, behind fault tolerance. An outage fails a call with a 503. Any thread may call it,
 * and results arrive on the loop.
 */
public final class Datastore {
    private static final Logger LOG = Logger.getLogger(Datastore.class);
    private static final long LOG_OUTAGE_EVERY_MILLIS = 10_000;

    /** A platform may freeze this instance in mid-transaction, and its locks must not outlast that. */
    private static final String END_IF_ABANDONED =
            "select set_config('idle_in_transaction_session_timeout', '5s', true)";

    private final Backend backend;
    private final Loop loop;
    private final List<Protection> protections;
    private final AtomicInteger inFlight = new AtomicInteger();
    private final LongAdder transactions = new LongAdder();
    private volatile ObjLongConsumer<Statement> timekeeper = (statement, nanos) -> {};
    private final LongAdder outages = new LongAdder();
    private long quietUntilMillis = Long.MIN_VALUE;

    /** The protections are given innermost first. */
    Datastore(Backend backend, Loop loop, List<Protection> protections) {
        this.backend = backend;
        this.loop = loop;
        this.protections = protections;
    }

    /** Runs one statement as a transaction of its own. */
    public Future<RowSet<Row>> run(Statement statement, Tuple arguments) {
        return timed(
                statement, () -> backend.pool().preparedQuery(statement.sql()).execute(arguments));
    }

    /** Runs a statement that returns exactly one row. */
    public Future<Row> row(Statement statement, Tuple arguments) {
        return run(statement, arguments).map(rows -> rows.iterator().next());
    }

    /** Runs a statement once for each tuple, all in one round trip and one transaction. */
    public Future<List<RowSet<Row>>> runEach(Statement statement, List<Tuple> arguments) {
        if (arguments.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return timed(
                        statement,
                        () -> backend.pool().preparedQuery(statement.sql()).executeBatch(arguments))
                .map(first -> {
                    List<RowSet<Row>> results = new ArrayList<>(arguments.size());
                    for (RowSet<Row> rows = first; rows != null; rows = rows.next()) {
                        results.add(rows);
                    }
                    return results;
                });
    }

    /** Runs it for each request, in an order that keeps transactions from deadlocking. Results are in the given order. */
    public <R> Future<List<RowSet<Row>>> runEach(
            Statement statement, List<R> requests, Comparator<R> lockOrder, Function<R, Tuple> arguments) {
        List<Integer> order = IntStream.range(0, requests.size())
                .boxed()
                .sorted(Comparator.comparing(requests::get, lockOrder))
                .toList();
        return runEach(
                        statement,
                        order.stream().map(requests::get).map(arguments).toList())
                .map(sorted -> {
                    List<RowSet<Row>> results = new ArrayList<>(sorted);
                    for (int i = 0; i < order.size(); i++) {
                        results.set(order.get(i), sorted.get(i));
                    }
                    return results;
                });
    }

    /** Reads entities, or writes them with one statement. */
    public <T> Future<T> session(Function<Mutiny.StatelessSession, Uni<T>> work) {
        return guarded(() -> inOwnContext(() -> backend.sessions().withStatelessSession(work)));
    }

    /** Changes entities in one transaction. The work may run again if it collides with another transaction. */
    public <T> Future<T> transaction(Function<Mutiny.StatelessSession, Uni<T>> work) {
        return guarded(() -> inOwnContext(() -> backend.sessions()
                .withStatelessTransaction(session -> session.createNativeQuery(END_IF_ABANDONED, String.class)
                        .getSingleResult()
                        .chain(() -> work.apply(session)))));
    }

    /** Tells the timekeeper, on the loop, how many nanoseconds each statement that succeeds has taken. */
    public void timeWith(ObjLongConsumer<Statement> newTimekeeper) {
        timekeeper = newTimekeeper;
    }

    /** How much work is running or queued. */
    public int inFlight() {
        return inFlight.get();
    }

    /** How many transactions were started. */
    public long transactions() {
        return transactions.sum();
    }

    /** How many of them failed because the database was unavailable. */
    public long outages() {
        return outages.sum();
    }

    /**
     * Hibernate Reactive keeps its session in the Vert.x context, so each unit of work gets its own. No request owns
     * the subscription, so a client that hangs up cannot cancel it and strand the connection.
     */
    private <T> Future<T> inOwnContext(Supplier<Uni<T>> work) {
        Promise<T> result = Promise.promise();
        backend.sessionContexts()
                .get()
                .runOnContext(start ->
                        Uni.createFrom().<T>deferred(work::get).subscribe().with(result::complete, result::fail));
        return result.future();
    }

    private <T> Future<T> timed(Statement statement, Supplier<Future<T>> work) {
        long startNanos = loop.nanos();
        return guarded(work)
                .onSuccess(done -> loop.execute(() -> timekeeper.accept(statement, loop.nanos() - startNanos)));
    }

    private <T> Future<T> guarded(Supplier<Future<T>> work) {
        Supplier<Future<T>> wrapped = work;
        for (Protection protection : protections) {
            Supplier<Future<T>> inner = wrapped;
            wrapped = () -> protection.around(inner);
        }
        inFlight.incrementAndGet();
        transactions.increment();
        return wrapped.get().transform(outcome -> {
            inFlight.decrementAndGet();
            return outcome.succeeded()
                    ? Future.succeededFuture(outcome.result())
                    : Future.failedFuture(explain(outcome.cause()));
        });
    }

    private Throwable explain(Throwable failure) {
        if (!Failures.isOutage(failure)) {
            return failure;
        }
        outages.increment();
        if (loop.millis() >= quietUntilMillis) {
            quietUntilMillis = loop.millis() + LOG_OUTAGE_EVERY_MILLIS;
            LOG.warnf("The database is unavailable: %s", failure);
        }
        return new ApiException(
                ErrorCode.SERVICE_UNAVAILABLE,
                (Failures.isDiskFull(failure) ? "The database's disk is full." : "The database is unavailable.")
                        + " A change that was under way may or may not have taken effect.");
    }
}
