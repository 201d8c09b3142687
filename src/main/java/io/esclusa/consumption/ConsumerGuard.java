package io.esclusa.consumption;

import com.github.benmanes.caffeine.cache.Cache;
import io.esclusa.call.Call;
import io.esclusa.call.Witness;
import io.esclusa.db.Datastore;
import io.esclusa.db.Datastores;
import io.esclusa.db.Statement;
import io.esclusa.error.ApiException;
import io.esclusa.loop.Caches;
import io.esclusa.loop.Loop;
import io.esclusa.maintain.Chore;
import io.esclusa.maintain.Maintenance;
import io.esclusa.throttle.Overrun;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Watches for consumers that receive without deleting. The store tells it what becomes of deliveries; the verdicts are
 * made and kept in PostgreSQL (R__consumer_review.sql), and the SQL function {@code receive} enforces them.
 */
public final class ConsumerGuard implements Witness, Chore {
    private static final Statement DUE = Statement.function("consumers_due_for_review", 0);
    private static final Statement FORGET = Statement.function("forget_idle_consumers", 0);
    private static final long EXCUSE_WITHIN_MILLIS = 200;
    private static final long FORGET_EVERY_MILLIS = 60_000;

    private final Loop loop;
    private final Datastore datastore;
    private final Reviews reviews;
    private final int maxConsumersPerQueue;
    private final Cache<Long, Reporter> reporters = Caches.bounded();
    private final Function<Long, Reporter> newReporter;
    private long forgetDueMillis = Long.MIN_VALUE;

    /**
     * Messages that a consumer received together.
     *
     * @param label the consumer's, as it is stored with the delivery
     * @param receivedAt on the database's clock
     */
    public record Deliveries(long queueId, String label, long receivedAt, int dequeueCount, int messages) {}

    public ConsumerGuard(Loop loop, Datastores datastores, ConsumptionSettings settings) {
        this.loop = loop;
        this.datastore = datastores.side();
        this.reviews = new Reviews(loop, datastores, settings);
        this.maxConsumersPerQueue = settings.maxConsumersPerQueue();
        newReporter = queueId -> new Reporter(loop, reviews, queueId);
    }

    public int maxConsumersPerQueue() {
        return maxConsumersPerQueue;
    }

    public void delivered(Deliveries deliveries) {
        tallyOf(deliveries).delivered += deliveries.messages();
    }

    public void deleted(Deliveries deliveries, long deletedAt) {
        Tallies.Tally tally = tallyOf(deliveries);
        tally.deleted += deliveries.messages();
        tally.slowestDeleteMillis = Math.max(tally.slowestDeleteMillis, deletedAt - deliveries.receivedAt());
    }

    public void visibilityChanged(Deliveries deliveries) {
        tallyOf(deliveries).changed += deliveries.messages();
    }

    /** A delete that we refused is never held against the consumer. We cannot tell whose it was, so all are excused. */
    @Override
    public void ended(Call call, @Nullable Throwable failure) {
        boolean refused = failure instanceof Overrun
                || (failure instanceof ApiException known && known.code().status() >= 429);
        if (refused
                && call.operation().settles()
                && reviews.noteRefusal(call.caller().accountId(), call.resource())) {
            loop.schedule(EXCUSE_WITHIN_MILLIS, reviews::excuse);
        }
    }

    /** Reviews consumers that have gone quiet with deliveries still open, and forgets those that are long gone. */
    @Override
    public Future<Maintenance.Report> run(long deadlineMillis) {
        return datastore
                .run(DUE, Tuple.tuple())
                .compose(this::review)
                .compose(reviewed -> forget())
                .map(Maintenance.Report.NOTHING);
    }

    /** Reports what it has. */
    public void drain() {
        reporters.asMap().values().forEach(Reporter::report);
    }

    private Future<Void> review(RowSet<Row> due) {
        Map<Long, Tallies> byQueue = new HashMap<>();
        due.forEach(row ->
                byQueue.computeIfAbsent(row.getLong("queue_id"), Tallies::new).of(row.getString("label"), 0, false));
        return Future.all(byQueue.values().stream().map(reviews::submit).toList())
                .mapEmpty();
    }

    private Future<Void> forget() {
        if (loop.millis() < forgetDueMillis) {
            return Future.succeededFuture();
        }
        forgetDueMillis = loop.millis() + FORGET_EVERY_MILLIS;
        return datastore.run(FORGET, Tuple.tuple()).mapEmpty();
    }

    private Tallies.Tally tallyOf(Deliveries deliveries) {
        return reporters
                .get(deliveries.queueId(), newReporter)
                .tally(deliveries.label(), deliveries.receivedAt(), deliveries.dequeueCount() == 1);
    }
}
