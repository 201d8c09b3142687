package io.esclusa.bucket;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** One account's calls of one kind, ordinary or settling, that wait for a draw; and when the next can be admitted. */
final class Line {
    /** At a high quota the next token is always microseconds away, and a flood would keep the database busy asking. */
    private static final long MIN_REMEMBERED_MILLIS = 5;

    /** A raised quota must take effect within a second, however deep the debt. */
    private static final long MAX_REMEMBERED_MILLIS = 500;

    private final Deque<Waiter> waiters = new ArrayDeque<>();
    private int inDraw;
    private long emptyUntilMillis = Long.MIN_VALUE;
    private long tokenDueMillis;

    record Waiter(int cost, Promise<Void> admission) {}

    Future<Void> join(int cost) {
        Waiter waiter = new Waiter(cost, Promise.promise());
        waiters.add(waiter);
        return waiter.admission().future();
    }

    boolean isEmpty() {
        return waiters.isEmpty();
    }

    /** Puts everyone who waits now into the draw, and returns their costs. */
    List<Integer> beginDraw() {
        inDraw = waiters.size();
        return waiters.stream().map(Waiter::cost).toList();
    }

    /** Takes out the first of those in the draw. */
    List<Waiter> leave(int count) {
        List<Waiter> leaving = new ArrayList<>(count);
        while (leaving.size() < count) {
            leaving.add(waiters.remove());
        }
        inDraw = Math.max(0, inDraw - count);
        return leaving;
    }

    /** Takes out the rest of those in the draw. */
    List<Waiter> endDraw() {
        return leave(inDraw);
    }

    List<Waiter> leaveAll() {
        return leave(waiters.size());
    }

    void rejoin(Waiter waiter) {
        waiters.add(waiter);
    }

    void nextTokenIn(long now, long millis) {
        tokenDueMillis = now + millis;
        emptyUntilMillis =
                millis == 0 ? now : now + Math.min(Math.max(millis, MIN_REMEMBERED_MILLIS), MAX_REMEMBERED_MILLIS);
    }

    boolean isKnownEmpty(long now) {
        return now < emptyUntilMillis;
    }

    long millisUntilToken(long now) {
        return tokenDueMillis - now;
    }
}
