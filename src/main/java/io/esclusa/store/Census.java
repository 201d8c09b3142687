package io.esclusa.store;

import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;
import io.esclusa.queue.MessageCounts;
import io.esclusa.queue.Queue;
import io.esclusa.queue.QueueStatus;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts messages. A queue of up to 5,000 parts is counted exactly on request. A larger one is answered from a stored
 * count, which maintenance renews.
 */
public final class Census {
    private static final Statement COUNT = Statement.function("count_messages", 3);
    private static final Statement READ = Statement.function("read_census", 1);
    private static final Statement STORE = Statement.function("store_census", 5);
    private static final Statement DUE = Statement.function("queues_due_for_census", 1);

    private static final int EXACT_PARTS = 5000;
    private static final int PARTS_PER_STEP = 50_000;

    /** A count is kept for this many times as long as it took, so counting uses little of the database. */
    private static final int REST_FACTOR = 50;

    private final Loop loop;
    private final Datastore datastore;
    private final Map<Long, Future<MessageCounts>> underWay = new HashMap<>();

    public Census(Loop loop, Datastore datastore) {
        this.loop = loop;
        this.datastore = datastore;
    }

    public Future<QueueStatus> statusOf(Queue queue) {
        return statusesOf(List.of(queue)).map(statuses -> statuses.get(0));
    }

    public Future<List<QueueStatus>> statusesOf(List<Queue> queues) {
        List<Tuple> arguments = queues.stream()
                .map(queue -> Tuple.of(queue.id(), 0L, EXACT_PARTS))
                .toList();
        return datastore.runEach(COUNT, arguments).compose(results -> {
            List<Future<QueueStatus>> statuses = new ArrayList<>();
            for (int i = 0; i < queues.size(); i++) {
                Queue queue = queues.get(i);
                Row row = results.get(i).iterator().next();
                Future<MessageCounts> counts =
                        row.getLong("next_from") == null ? Future.succeededFuture(countsIn(row)) : stored(queue.id());
                statuses.add(counts.map(found -> new QueueStatus(queue, found)));
            }
            return Future.all(statuses)
                    .map(all -> statuses.stream().map(Future::result).toList());
        });
    }

    /** The large queues whose stored count is missing or due. */
    Future<RowSet<Row>> due() {
        return datastore.run(DUE, Tuple.of(EXACT_PARTS));
    }

    /** Counts the whole queue, and stores the result. */
    public Future<MessageCounts> renew(long queueId) {
        Future<MessageCounts> running = underWay.get(queueId);
        if (running != null) {
            return running;
        }
        long startMillis = loop.millis();
        Future<MessageCounts> count = countFrom(queueId, 0, MessageCounts.NONE).compose(counts -> {
            long goodForMillis = REST_FACTOR * (loop.millis() - startMillis);
            return datastore
                    .run(STORE, Tuple.of(queueId, counts.active(), counts.inactive(), counts.delayed(), goodForMillis))
                    .map(counts);
        });
        underWay.put(queueId, count);
        return count.andThen(done -> underWay.remove(queueId));
    }

    private Future<MessageCounts> stored(long queueId) {
        return datastore
                .run(READ, Tuple.of(queueId))
                .compose(rows -> rows.size() == 0
                        ? renew(queueId)
                        : Future.succeededFuture(countsIn(rows.iterator().next())));
    }

    private Future<MessageCounts> countFrom(long queueId, long payloadId, MessageCounts before) {
        return datastore
                .row(COUNT, Tuple.of(queueId, payloadId, PARTS_PER_STEP))
                .compose(row -> {
                    MessageCounts sum = before.plus(countsIn(row));
                    Long next = row.getLong("next_from");
                    return next == null ? Future.succeededFuture(sum) : countFrom(queueId, next, sum);
                });
    }

    private static MessageCounts countsIn(Row row) {
        return new MessageCounts(row.getLong("active"), row.getLong("inactive"), row.getLong("delayed"));
    }
}
