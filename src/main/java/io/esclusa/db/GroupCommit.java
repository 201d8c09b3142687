package io.esclusa.db;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Sends calls of one kind to the database together. Those that arrive while a transaction is in flight go out in the
 * next. There is no timer, so a lone call waits for nothing, and groups grow just as large as the load makes them.
 *
 * @param <I> a caller's request
 * @param <O> its result
 */
public final class GroupCommit<I, O> {
    private static final int MAX_GROUPS_WAITING = 64;

    private final Loop loop;
    private final int maxGroupWeight;
    private final ToIntFunction<I> weigher;
    private final Function<List<I>, Future<List<O>>> transaction;
    private final Deque<Entry<I, O>> waiting = new ArrayDeque<>();
    private long waitingWeight;
    private boolean busy;

    private record Entry<I, O>(I request, int weight, Promise<O> result) {}

    /** The {@code transaction} does all the requests or none, and returns their results in order */
    public GroupCommit(
            Loop loop, int maxGroupWeight, ToIntFunction<I> weigher, Function<List<I>, Future<List<O>>> transaction) {
        this.loop = loop;
        this.maxGroupWeight = maxGroupWeight;
        this.weigher = weigher;
        this.transaction = transaction;
    }

    public static ApiException tooManyWaiting() {
        return new ApiException(ErrorCode.SERVICE_UNAVAILABLE, "Too many calls are waiting for the database.");
    }

    /** Completes after the commit. */
    public Future<O> submit(I request) {
        if (waitingWeight >= (long) maxGroupWeight * MAX_GROUPS_WAITING) {
            return Future.failedFuture(tooManyWaiting());
        }
        Entry<I, O> entry = new Entry<>(request, weigher.applyAsInt(request), Promise.promise());
        waiting.add(entry);
        waitingWeight += entry.weight();
        if (!busy) {
            busy = true;
            loop.defer(this::sendNextGroup);
        }
        return entry.result().future();
    }

    /** How many calls wait for the next group. */
    public int waiting() {
        return waiting.size();
    }

    private void sendNextGroup() {
        if (waiting.isEmpty()) {
            busy = false;
            return;
        }
        send(take(maxGroupWeight)).onComplete(done -> loop.defer(this::sendNextGroup));
    }

    private List<Entry<I, O>> take(long maxWeight) {
        List<Entry<I, O>> group = new ArrayList<>();
        long weight = 0;
        while (!waiting.isEmpty() && weight < maxWeight) {
            Entry<I, O> entry = waiting.remove();
            group.add(entry);
            weight += entry.weight();
        }
        waitingWeight -= weight;
        return group;
    }

    private Future<Void> send(List<Entry<I, O>> group) {
        List<I> requests = new ArrayList<>(group.size());
        group.forEach(entry -> requests.add(entry.request()));
        return loop.submit(() -> transaction.apply(requests)).transform(outcome -> {
            if (outcome.failed()) {
                return recover(group, outcome.cause());
            }
            for (int i = 0; i < group.size(); i++) {
                group.get(i).result().complete(outcome.result().get(i));
            }
            return Future.succeededFuture();
        });
    }

    private Future<Void> recover(List<Entry<I, O>> group, Throwable failure) {
        if (group.size() > 1 && Failures.isRolledBack(failure)) {
            // Nothing took effect, so halving the group is safe, and ends at the callers that are to blame.
            int half = group.size() / 2;
            return send(group.subList(0, half)).compose(done -> send(group.subList(half, group.size())));
        }
        boolean outage = failure instanceof ApiException known && known.code() == ErrorCode.SERVICE_UNAVAILABLE;
        // In an outage, those in line would only wait out the same timeout again.
        List<Entry<I, O>> inLine = outage ? take(Long.MAX_VALUE) : List.of();
        Stream.concat(group.stream(), inLine.stream())
                .forEach(entry -> entry.result().fail(failure));
        return Future.succeededFuture();
    }
}
