package io.esclusa.queue;

import com.github.benmanes.caffeine.cache.Cache;
import io.esclusa.db.GroupCommit;
import io.esclusa.loop.Caches;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives message calls their queue without a look-up. Entries never expire: each statement checks the queue's version,
 * and work that would refuse a call on the word of a cached entry asks for a fresh one first.
 */
public final class QueueCache {
    private static final int MAX_RELOADS = 3;

    private final Queues queues;
    private final Cache<Key, Queue> known = Caches.bounded();
    private final Map<Key, GroupCommit<Key, Queue>> loading = new HashMap<>();
    private final Loop loop;

    private record Key(long accountId, String name) {}

    /** Work on a queue. It fails with {@link StaleQueue}, having done nothing, to run again on a fresh copy. */
    public interface Work<T> {
        /** Does the work. {@code fresh} says whether the queue was read for this very call. */
        Future<T> on(Queue queue, boolean fresh);
    }

    public QueueCache(Loop loop, Queues queues) {
        this.loop = loop;
        this.queues = queues;
    }

    public <T> Future<T> use(long accountId, QueueName name, Work<T> work) {
        Key key = new Key(accountId, name.value());
        Queue cached = known.getIfPresent(key);
        return cached == null
                ? reload(key, work, MAX_RELOADS)
                : orReload(work.on(cached, false), key, work, MAX_RELOADS);
    }

    private <T> Future<T> orReload(Future<T> attempt, Key key, Work<T> work, int reloadsLeft) {
        return attempt.recover(failure -> failure instanceof StaleQueue && reloadsLeft > 0
                ? reload(key, work, reloadsLeft - 1)
                : Future.failedFuture(failure));
    }

    private <T> Future<T> reload(Key key, Work<T> work, int reloadsLeft) {
        return load(key).compose(queue -> orReload(work.on(queue, true), key, work, reloadsLeft));
    }

    /** Calls share a read, but never one that began before they arrived: it could miss a queue they just made. */
    private Future<Queue> load(Key key) {
        GroupCommit<Key, Queue> reads = loading.computeIfAbsent(
                key, absent -> new GroupCommit<>(loop, Integer.MAX_VALUE, call -> 1, this::read));
        return reads.submit(key).onComplete(done -> {
            if (reads.waiting() == 0) {
                loading.remove(key, reads);
            }
        });
    }

    private Future<List<Queue>> read(List<Key> calls) {
        Key key = calls.get(0);
        known.invalidate(key);
        return queues.get(key.accountId(), new QueueName(key.name()))
                .onSuccess(queue -> known.put(key, queue))
                .map(queue -> Collections.nCopies(calls.size(), queue));
    }
}
