package io.esclusa.bucket;

import io.esclusa.call.Gate;
import io.esclusa.loop.Loop;
import io.esclusa.throttle.Overrun;
import io.esclusa.throttle.Policy;
import io.esclusa.throttle.RecentSum;
import io.vertx.core.Future;
import java.util.stream.Stream;

/**
 * This instance's side of one account's bucket. A call is admitted from the reserve, refused from memory while the
 * bucket is known to be empty, or else waits for the next draw. One draw is in flight at a time.
 */
final class AccountGate {
    /** They fade over two seconds, which makes about five a second in the long run. */
    private static final int PARDONS_AT_ONCE = 10;

    private final long accountId;
    private final Loop loop;
    private final Buckets buckets;
    private final Reserve reserve;
    private final Line ordinary = new Line();
    private final Line settling = new Line();
    private final RecentSum offered = new RecentSum(1000);
    private final RecentSum refused = new RecentSum(1000);
    private final RecentSum pardoned = new RecentSum(2000);
    private Loop.Timer reserveExpiry = Loop.Timer.NONE;
    private boolean drawing;
    private boolean returning;
    private long drawnAtMillis;

    AccountGate(long accountId, Loop loop, Buckets buckets, int aheadMillis) {
        this.accountId = accountId;
        this.loop = loop;
        this.buckets = buckets;
        reserve = new Reserve(aheadMillis);
    }

    Future<Void> admit(int cost, boolean settles) {
        long now = loop.millis();
        Line line = settles ? settling : ordinary;
        offered.add(now, cost);
        reserve.noteDemand(now, cost);
        if (reserve.trySpend(now, cost)) {
            if (reserve.runsLow(now) && !ordinary.isKnownEmpty(now)) {
                draw();
            }
            return Gate.OPEN;
        }
        if (mustRefuse(line, now)) {
            return Future.failedFuture(overrun(line, cost, now));
        }
        Future<Void> admission = line.join(cost);
        draw();
        return admission;
    }

    /** Lets a few calls through in spite of the quota, so that an account which is over it can ask for more. */
    Future<Void> pardon(Throwable refusal) {
        long now = loop.millis();
        if (!(refusal instanceof Overrun) || pardoned.at(now) + 1 > PARDONS_AT_ONCE) {
            return Future.failedFuture(refusal);
        }
        pardoned.add(now, 1);
        return Gate.OPEN;
    }

    /** Gives the reserve back to the bucket. */
    void returnReserve() {
        if (reserve.isUnreported()) {
            returning = true;
            draw();
        }
    }

    /** Tokens in the reserve, though too few for this call, still show that the bucket is not empty. */
    private boolean mustRefuse(Line line, long now) {
        return line.isKnownEmpty(now) && reserve.usable(now) == 0;
    }

    private void draw() {
        if (!drawing) {
            drawing = true;
            buckets.draw(this::nextDraw).onComplete(this::settle, this::failAll);
        }
    }

    private Draw nextDraw() {
        drawnAtMillis = loop.millis();
        boolean anyWaits = !ordinary.isEmpty() || !settling.isEmpty();
        boolean goesQuiet = returning && !anyWaits;
        returning = false;
        int returned =
                anyWaits || goesQuiet || reserve.usable(drawnAtMillis) == 0 ? reserve.takeUnspent(drawnAtMillis) : 0;
        return new Draw(
                accountId,
                ordinary.beginDraw(),
                settling.beginDraw().size(),
                goesQuiet ? 0 : reserve.shortfall(drawnAtMillis),
                returned,
                reserve.takeSpent());
    }

    private void settle(Draw.Grant grant) {
        long now = loop.millis();
        reserve.add(drawnAtMillis, grant.ahead());
        ordinary.nextTokenIn(now, grant.ordinaryInMillis());
        settling.nextTokenIn(now, grant.settlingInMillis());
        reserveExpiry.cancel();
        if (reserve.isUnreported()) {
            reserveExpiry = loop.schedule(Reserve.GOOD_FOR_MILLIS, this::returnReserve);
        }
        settle(settling, grant.settled(), now);
        settle(ordinary, grant.admitted(), now);
        drawing = false;
        if (!ordinary.isEmpty() || !settling.isEmpty() || returning) {
            draw();
        }
    }

    private void settle(Line line, int admitted, long now) {
        line.leave(admitted).forEach(waiter -> waiter.admission().complete());
        line.endDraw().forEach(waiter -> waiter.admission().fail(overrun(line, waiter.cost(), now)));
        for (Line.Waiter latecomer : line.leaveAll()) {
            if (reserve.trySpend(now, latecomer.cost())) {
                latecomer.admission().complete();
            } else if (mustRefuse(line, now)) {
                latecomer.admission().fail(overrun(line, latecomer.cost(), now));
            } else {
                line.rejoin(latecomer);
            }
        }
    }

    private void failAll(Throwable failure) {
        drawing = false;
        Stream.concat(settling.leaveAll().stream(), ordinary.leaveAll().stream())
                .forEach(waiter -> waiter.admission().fail(failure));
    }

    private Overrun overrun(Line line, int cost, long now) {
        refused.add(now, cost);
        double overload = offered.at(now) / Math.max(1, offered.at(now) - refused.at(now));
        return new Overrun(Policy.QUOTA, overload, line.millisUntilToken(now));
    }
}
