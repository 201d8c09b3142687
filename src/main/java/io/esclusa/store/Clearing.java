package io.esclusa.store;

import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;
import io.esclusa.queue.Cleared;
import io.esclusa.queue.Queue;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.Queues;
import io.esclusa.queue.Stretch;
import io.esclusa.wake.Wakeups;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.util.Arrays;

/** Empties a queue in short transactions, for as long as one call may take. Its answer says where to go on. */
public final class Clearing {
    private static final Statement PURGE = Statement.function("purge_step", 3);
    private static final Statement REDRIVE = Statement.function("redrive_step", 3);
    private static final long CALL_MILLIS = 1000;
    private static final int MAX_STEPS = 32;

    private final Loop loop;
    private final Datastore datastore;
    private final Queues queues;
    private final Wakeups wakeups;

    public Clearing(Loop loop, Datastore datastore, Queues queues, Wakeups wakeups) {
        this.loop = loop;
        this.datastore = datastore;
        this.queues = queues;
        this.wakeups = wakeups;
    }

    /** Removes messages, whatever their state. */
    public Future<Cleared> purge(long accountId, QueueName name, Stretch stretch) {
        return run(PURGE, accountId, name, stretch);
    }

    /** Moves dead letters back to where they came from. */
    public Future<Cleared> redrive(long accountId, QueueName name, Stretch stretch) {
        return run(REDRIVE, accountId, name, stretch);
    }

    private Future<Cleared> run(Statement step, long accountId, QueueName name, Stretch stretch) {
        long deadlineMillis = loop.millis() + CALL_MILLIS;
        return queues.get(accountId, name).compose(queue -> steps(step, queue, stretch, MAX_STEPS, deadlineMillis));
    }

    private Future<Cleared> steps(Statement step, Queue queue, Stretch stretch, int stepsLeft, long deadlineMillis) {
        if (stepsLeft == 0) {
            return Future.succeededFuture(new Cleared(0, stretch.marker()));
        }
        return datastore
                .row(step, Tuple.of(queue.id(), stretch.fromId(), stretch.belowId()))
                .compose(row -> {
                    Arrays.stream(row.getArrayOfLongs("receivers")).forEach(wakeups::announce);
                    long messages = row.getLong("messages");
                    Long nextFrom = row.getLong("next_from");
                    if (nextFrom == null) {
                        return Future.succeededFuture(new Cleared(messages, null));
                    }
                    Stretch rest = new Stretch(nextFrom, row.getLong("below"));
                    return steps(step, queue, rest, loop.millis() < deadlineMillis ? stepsLeft - 1 : 0, deadlineMillis)
                            .map(later -> new Cleared(messages + later.messages(), later.nextMarker()));
                });
    }
}
