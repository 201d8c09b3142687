package io.esclusa.store;

import io.esclusa.consumption.ConsumerGuard;
import io.esclusa.db.Datastore;
import io.esclusa.db.GroupCommit;
import io.esclusa.error.ApiException;
import io.esclusa.loop.Loop;
import io.esclusa.message.FailedDelete;
import io.esclusa.queue.Queue;
import io.esclusa.queue.QueueCache;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.StaleQueue;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Deletes messages by their receipts. Concurrent deletes share a commit. */
public final class Deleting {
    private static final int MAX_GROUP_RECEIPTS = 2048;

    private final Datastore datastore;
    private final QueueCache queues;
    private final ReceiptHandles handles;
    private final ConsumerGuard guard;
    private final GroupCommit<Request, Deletion> commits;

    private record Request(Queue queue, List<Receipt> receipts) {}

    public Deleting(Loop loop, Datastore datastore, QueueCache queues, ReceiptHandles handles, ConsumerGuard guard) {
        this.guard = guard;
        this.datastore = datastore;
        this.queues = queues;
        this.handles = handles;
        commits = new GroupCommit<>(
                loop, MAX_GROUP_RECEIPTS, request -> request.receipts().size() + 1, this::delete);
    }

    /** Returns the handles that deleted nothing. */
    public Future<List<FailedDelete>> delete(long accountId, QueueName name, List<String> receiptHandles) {
        return queues.use(accountId, name, (queue, fresh) -> {
            List<FailedDelete> failed = new ArrayList<>();
            List<String> readable = new ArrayList<>(receiptHandles.size());
            List<Receipt> receipts = new ArrayList<>(receiptHandles.size());
            for (String handle : receiptHandles) {
                try {
                    receipts.add(handles.read(queue, handle));
                    readable.add(handle);
                } catch (ApiException invalid) {
                    if (!fresh) {
                        return Future.failedFuture(new StaleQueue());
                    }
                    failed.add(new FailedDelete(handle, invalid));
                }
            }
            return commits.submit(new Request(queue, receipts)).map(deletion -> {
                if (!deletion.done()) {
                    throw new StaleQueue();
                }
                for (int i = 0; i < receipts.size(); i++) {
                    if (!deletion.claim(receipts.get(i))) {
                        failed.add(new FailedDelete(readable.get(i), ReceiptHandles.noSuchDelivery()));
                    }
                }
                failed.sort(Comparator.comparingInt(failure -> receiptHandles.indexOf(failure.receiptHandle())));
                return failed;
            });
        });
    }

    private Future<List<Deletion>> delete(List<Request> requests) {
        ByQueue<Deletion> deletions = new ByQueue<>(queue -> new Deletion(queue, guard));
        List<Deletion> results = new ArrayList<>(requests.size());
        for (Request request : requests) {
            Deletion deletion = deletions.of(request.queue());
            request.receipts().forEach(deletion::add);
            results.add(deletion);
        }
        return deletions
                .run(datastore, Deletion.DELETE, Deletion::arguments, Deletion::takeResult)
                .map(results);
    }
}
