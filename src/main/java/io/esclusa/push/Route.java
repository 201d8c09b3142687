package io.esclusa.push;

import io.esclusa.db.GroupCommit;
import io.esclusa.error.ApiException;
import io.esclusa.loop.Loop;
import io.esclusa.store.Stored;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * This instance's work on one pushed queue. It takes one turn at a time, each settling the pushes that have ended and
 * leasing more, and closes when it has nothing under way and nothing to wait for.
 */
final class Route {
    private static final Logger LOG = Logger.getLogger(Route.class);
    private static final int MAX_LEASED_PER_TURN = 32;
    private static final int NO_ROOM_MILLIS = 100;

    private final Shared shared;
    private final long queueId;
    private final long accountId;
    private final Runnable onClosed;
    private final Promise<Void> closed = Promise.promise();
    private final List<Turn.Ended> ended = new ArrayList<>();

    private Loop.Timer nextTurn = Loop.Timer.NONE;
    private long leaseUntilMillis = Long.MIN_VALUE;
    private long delivered;
    private int seats;
    private int underWay;
    private boolean turning;
    private boolean woken;
    private boolean paced;

    /** What all routes of an instance share. */
    record Shared(
            Loop loop,
            GroupCommit<Supplier<Turn>, Turn> turns,
            Courier courier,
            Room room,
            IntSupplier lookAheadMillis) {}

    Route(Shared shared, long queueId, long accountId, Runnable onClosed) {
        this.shared = shared;
        this.queueId = queueId;
        this.accountId = accountId;
        this.onClosed = onClosed;
    }

    Future<Void> closed() {
        return closed.future();
    }

    long delivered() {
        return delivered;
    }

    /** There may be new work. */
    void wake() {
        if (!paced) {
            turn();
        }
    }

    void turn() {
        woken = true;
        if (!turning) {
            turning = true;
            nextTurn.cancel();
            shared.turns().submit(new Plan()).onComplete(this::finish, this::fail);
        }
    }

    /** Made at the last moment, so that pushes which end until then are settled too; and once, if it is sent again. */
    private final class Plan implements Supplier<Turn> {
        private @Nullable Turn turn;

        @Override
        public Turn get() {
            long now = shared.loop().millis();
            if (turn == null) {
                woken = false;
                int wanted = now > leaseUntilMillis ? 0 : shared.room().take(accountId, seats, MAX_LEASED_PER_TURN);
                seats += wanted;
                turn = new Turn(
                        queueId,
                        accountId,
                        ended,
                        wanted,
                        shared.lookAheadMillis().getAsInt(),
                        now);
                ended.clear();
            }
            return turn;
        }
    }

    private void finish(Turn turn) {
        Turn.Report report = turn.report();
        underWay += turn.leased.size();
        if (report != null) {
            turn.leased.forEach(stored -> push(turn, report, stored));
        }
        paced = report != null && report.paced();
        if (report == null || shared.room().closed()) {
            rest(null);
        } else {
            boolean noRoom = turn.wanted == 0 && underWay == 0 && !paced;
            rest(noRoom ? Long.valueOf(NO_ROOM_MILLIS) : report.nextInMillis());
        }
    }

    /** The verdicts are lost, so those messages come back when their leases end. */
    private void fail(Throwable failure) {
        if (!(failure instanceof ApiException)) {
            LOG.error("A turn of pushes failed", failure);
        }
        paced = false;
        woken = false;
        rest(null);
    }

    private void push(Turn turn, Turn.Report report, Stored stored) {
        shared.courier().push(turn, report, stored.message()).onSuccess(verdict -> {
            underWay--;
            shared.room().free(accountId, seats--, 1);
            delivered += verdict.kind() == Verdict.Kind.DELIVERED ? 1 : 0;
            ended.add(new Turn.Ended(stored.receipt(), report.leasedUntil(), verdict));
            turn();
        });
    }

    private void rest(@Nullable Long nextInMillis) {
        shared.room().free(accountId, seats, seats - underWay);
        seats = underWay;
        turning = false;
        long leftMillis = leaseUntilMillis - shared.loop().millis();
        boolean mayLease = leftMillis >= 0 && !shared.room().closed();
        if (!ended.isEmpty() || (mayLease && !paced && (woken || Objects.equals(nextInMillis, 0L)))) {
            turn();
        } else if (mayLease && nextInMillis != null && nextInMillis <= leftMillis) {
            nextTurn = shared.loop().schedule(nextInMillis, this::turn);
        } else if (underWay == 0) {
            onClosed.run();
            closed.complete();
        }
    }

    /** Lets it lease until then at least, on the loop's clock. */
    void leaseUntil(long untilMillis) {
        leaseUntilMillis = Math.max(leaseUntilMillis, untilMillis);
    }
}
