package io.esclusa.store;

import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;
import io.esclusa.maintain.Chore;
import io.esclusa.maintain.Maintenance;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayDeque;
import java.util.Deque;

/** Ends lapsed deliveries that no receive has met, and removes expired messages and those of deleted queues. */
public record Sweep(Loop loop, Datastore datastore) implements Chore {
    private static final Statement DUE = Statement.function("queues_to_sweep", 0);
    private static final Statement STEP = Statement.function("sweep_queue", 1);

    @Override
    public Future<Maintenance.Report> run(long deadlineMillis) {
        return datastore.run(DUE, Tuple.tuple()).compose(rows -> {
            Deque<Long> queues = new ArrayDeque<>();
            rows.forEach(row -> queues.add(row.getLong(0)));
            Promise<Maintenance.Report> result = Promise.promise();
            step(queues, Maintenance.Report.NOTHING, deadlineMillis, result);
            return result.future();
        });
    }

    /** Queues take turns, a bounded step each. */
    private void step(
            Deque<Long> queues, Maintenance.Report before, long deadlineMillis, Promise<Maintenance.Report> result) {
        if (queues.isEmpty() || loop.millis() >= deadlineMillis) {
            result.complete(before);
            return;
        }
        long queueId = queues.remove();
        datastore.row(STEP, Tuple.of(queueId)).onFailure(result::fail).onSuccess(row -> {
            if (row.getBoolean("more")) {
                queues.add(queueId);
            }
            Maintenance.Report done = new Maintenance.Report(row.getLong("lapsed"), row.getLong("removed"), 0);
            step(queues, before.plus(done), deadlineMillis, result);
        });
    }
}
