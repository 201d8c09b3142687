package io.esclusa.store;

import io.esclusa.consumption.ConsumerGuard;
import io.esclusa.db.Datastore;
import io.esclusa.db.GroupCommit;
import io.esclusa.db.Statement;
import io.esclusa.error.ApiException;
import io.esclusa.loop.Loop;
import io.esclusa.message.Lease;
import io.esclusa.queue.Queue;
import io.esclusa.queue.QueueCache;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.StaleQueue;
import io.esclusa.wake.Wakeups;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes when messages become visible. Concurrent changes share a commit. */
public final class Visibility {
    private static final Statement CHANGE = Statement.function("change_visibility", 6);
    private static final int MAX_GROUP_CHANGES = 512;

    /** The order in which deletes lock payloads, too. */
    private static final Comparator<Change> LOCK_ORDER = Comparator.<Change>comparingLong(
                    change -> change.queue().id())
            .thenComparingLong(change -> change.receipt().payloadId());

    private final Datastore datastore;
    private final QueueCache queues;
    private final ReceiptHandles handles;
    private final Wakeups wakeups;
    private final ConsumerGuard guard;
    private final GroupCommit<Change, Row> commits;

    /** Without {@code seconds}, it undoes the delivery. */
    private record Change(
            Queue queue, Receipt receipt, @Nullable Integer seconds) {
        Tuple arguments() {
            return Tuple.of(
                    queue.id(), queue.version(), receipt.payloadId(), receipt.dequeueCount(), receipt.mask(), seconds);
        }
    }

    public Visibility(
            Loop loop,
            Datastore datastore,
            QueueCache queues,
            ReceiptHandles handles,
            Wakeups wakeups,
            ConsumerGuard guard) {
        this.guard = guard;
        this.datastore = datastore;
        this.queues = queues;
        this.handles = handles;
        this.wakeups = wakeups;
        commits = new GroupCommit<>(loop, MAX_GROUP_CHANGES, change -> 1, this::apply);
    }

    public Future<Lease> change(long accountId, QueueName name, String receiptHandle, int seconds) {
        return queues.use(accountId, name, (queue, fresh) -> {
            Receipt receipt;
            try {
                receipt = handles.read(queue, receiptHandle);
            } catch (ApiException invalid) {
                return Future.failedFuture(fresh ? invalid : new StaleQueue());
            }
            return submit(new Change(queue, receipt, seconds))
                    .map(visibleAt -> new Lease(handles.write(queue, receipt.renewed()), visibleAt));
        });
    }

    /** Puts back a message whose client hung up before it got it, as if it had not been received. */
    public Future<Long> undoDelivery(Queue from, Receipt receipt) {
        return queues.use(from.accountId(), from.name(), (queue, fresh) -> submit(new Change(queue, receipt, null)));
    }

    private Future<Long> submit(Change change) {
        return commits.submit(change).map(row -> {
            Long visibleAt = row.getLong(0);
            if (visibleAt == null) {
                throw new StaleQueue();
            }
            if (visibleAt == 0) {
                throw ReceiptHandles.noSuchDelivery();
            }
            String consumer = row.getString("consumer");
            if (consumer != null) {
                guard.visibilityChanged(new ConsumerGuard.Deliveries(
                        change.queue().id(),
                        consumer,
                        row.getLong("delivered_at"),
                        change.receipt().dequeueCount(),
                        1));
            }
            wakeups.announce(change.queue().id());
            return visibleAt;
        });
    }

    private Future<List<Row>> apply(List<Change> changes) {
        return datastore
                .runEach(CHANGE, changes, LOCK_ORDER, Change::arguments)
                .map(results ->
                        results.stream().map(rows -> rows.iterator().next()).toList());
    }
}
