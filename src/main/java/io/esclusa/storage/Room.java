package io.esclusa.storage;

import io.esclusa.call.Gate;
import io.esclusa.error.ApiException;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * This instance's view of the room that one account has left. Only a recent reading refuses a send, never an estimate.
 * A reading below the limit lets the instance pass a share of the room, so it reads more often as the room shrinks.
 */
final class Room {
    private static final long RENEW_AFTER_MILLIS = 400;
    private static final long GOOD_FOR_MILLIS = 800;
    private static final long FULL_FOR_MILLIS = 200;

    /** This many instances can each pass their share at the same time, and still not overshoot the limit. */
    private static final int SHARES = 4;

    /** A send that has waited this long goes on any reading below the limit, so that no line builds up. */
    private static final long PATIENCE_MILLIS = 250;

    private final Loop loop;
    private final Supplier<Future<Reading>> meter;
    private final Deque<Waiter> waiters = new ArrayDeque<>();
    private @Nullable ApiException refusal;
    private long renewAtMillis = Long.MIN_VALUE;
    private long goodUntilMillis = Long.MIN_VALUE;
    private long allowedBytes;
    private long passedBytes;
    private boolean reading;

    private record Waiter(int bytes, long sinceMillis, Promise<Void> admission) {}

    Room(Loop loop, Supplier<Future<Reading>> meter) {
        this.loop = loop;
        this.meter = meter;
    }

    Future<Void> admit(int bytes) {
        long now = loop.millis();
        if (now < goodUntilMillis && waiters.isEmpty()) {
            if (refusal != null) {
                return Future.failedFuture(refusal);
            }
            if (passedBytes < allowedBytes) {
                passedBytes += bytes;
                if (now >= renewAtMillis) {
                    read();
                }
                return Gate.OPEN;
            }
        }
        Waiter waiter = new Waiter(bytes, now, Promise.promise());
        waiters.add(waiter);
        read();
        return waiter.admission().future();
    }

    private void read() {
        if (!reading) {
            reading = true;
            long askedAtMillis = loop.millis();
            long passedBefore = passedBytes;
            meter.get().onComplete(found -> take(found, askedAtMillis, passedBefore), this::failAll);
        }
    }

    private void take(Reading found, long askedAtMillis, long passedBefore) {
        refusal = found.isFull() ? found.refusal() : null;
        renewAtMillis = askedAtMillis + (found.complete() ? RENEW_AFTER_MILLIS : 0);
        goodUntilMillis = askedAtMillis + (found.isFull() ? FULL_FOR_MILLIS : GOOD_FOR_MILLIS);
        allowedBytes = Math.max(1, (found.maxBytes() - found.bytes()) / SHARES);
        passedBytes -= passedBefore;
        long overdue = loop.millis() - PATIENCE_MILLIS;
        while (!waiters.isEmpty()) {
            if (refusal != null) {
                waiters.remove().admission().fail(refusal);
            } else if (passedBytes < allowedBytes || waiters.element().sinceMillis() <= overdue) {
                passedBytes += waiters.element().bytes();
                waiters.remove().admission().complete();
            } else {
                break;
            }
        }
        reading = false;
        if (!waiters.isEmpty()) {
            read();
        }
    }

    private void failAll(Throwable failure) {
        while (!waiters.isEmpty()) {
            waiters.remove().admission().fail(failure);
        }
        reading = false;
    }
}
