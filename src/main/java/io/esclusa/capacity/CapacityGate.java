package io.esclusa.capacity;

import io.esclusa.call.Call;
import io.esclusa.call.Gate;
import io.esclusa.call.Hangup;
import io.esclusa.db.Datastores;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.core.Promise;

/**
 * Keeps an instance's work within its window. Calls beyond it wait in their account's line, and under lasting overload
 * the lines that are over their fair share are cut. An instance that keeps up lets every call straight through.
 */
public final class CapacityGate implements Gate {
    /** A call takes one slot, and one more for each this many bytes that it carries. */
    private static final int BYTES_PER_SLOT = 4096;

    /** Reading the clock is the dearest part of an admission, so only some calls are timed. */
    private static final int TIME_EVERY_CALLS = 8;

    private static final long UNTIMED = Long.MIN_VALUE;

    private final Loop loop;
    private final FairShares shares;
    private final Window window;
    private final Overload overload;
    private final Reporter reporter;
    private final Monitor monitor;
    private long started;
    private boolean dispatchPending;

    public CapacityGate(Loop loop, Datastores datastores, CapacitySettings settings, int defaultTps) {
        this.loop = loop;
        shares = new FairShares(defaultTps);
        window = new Window(settings.sharedLatencyMillis());
        overload = new Overload(settings);
        reporter = new Reporter(datastores.side(), shares, defaultTps);
        monitor = new Monitor(loop, shares, window, new Adjustment());
        datastores.hot().timeWith(monitor::statementTook);
    }

    /** How hard this instance is working, from 0 to 1. */
    public double pressure() {
        return monitor.pressure().overall();
    }

    @Override
    public Future<Void> admit(Call call) {
        // Not the call's arrival, which a wait in a flow rule's line may have left far behind.
        long now = loop.millis();
        monitor.tick(now);
        int slots = 1 + call.work().bytes() / BYTES_PER_SLOT;
        monitor.samples().offered(slots);
        Tenant tenant = shares.tenant(call.caller().accountId(), now);
        if (shares.mayStartNow(tenant, window.slots())) {
            start(tenant, call, slots);
            return OPEN;
        }
        if (overload.sheds(shares.waitingSlots())
                && tenant.slotsAheadOf(call) >= shares.lineShare(tenant, overload.toleratedSlots())) {
            return Future.failedFuture(overload.refuse());
        }
        Tenant.Turn turn = new Tenant.Turn(call, slots, Promise.promise());
        shares.join(tenant, turn);
        return turn.admission().future();
    }

    private void start(Tenant tenant, Call call, int slots) {
        shares.start(tenant, slots);
        long startNanos = started++ % TIME_EVERY_CALLS == 0 ? loop.nanos() : UNTIMED;
        call.work().watch(served -> {
            if (served) {
                count(slots, startNanos);
            }
            shares.end(tenant, slots);
            dispatchSoon();
        });
    }

    private void count(int slots, long startNanos) {
        monitor.samples().served(slots);
        if (startNanos != UNTIMED) {
            long nowNanos = loop.nanos();
            monitor.samples().callTook((nowNanos - startNanos) / 1e6);
            monitor.tick(Math.floorDiv(nowNanos, 1_000_000));
        }
    }

    /** Deferred, so that the code which ends one call never finds itself entered again by the next. */
    private void dispatchSoon() {
        if (!dispatchPending && shares.waitingSlots() > 0) {
            dispatchPending = true;
            loop.defer(this::dispatch);
        }
    }

    private void dispatch() {
        dispatchPending = false;
        for (Tenant tenant = shares.due(window.slots()); tenant != null; tenant = shares.due(window.slots())) {
            serve(tenant, shares.takeNext(tenant));
        }
    }

    private void serve(Tenant tenant, Tenant.Turn turn) {
        if (turn.call().hangup().happened()) {
            turn.admission().fail(Hangup.failure());
        } else if (loop.millis() > turn.call().deadlineMillis()) {
            turn.admission().fail(overload.refuse());
        } else {
            start(tenant, turn.call(), turn.slots());
            turn.admission().complete();
        }
    }

    private final class Adjustment implements Monitor.Listener {
        @Override
        public void woke() {
            window.reopen();
            reporter.rejoin();
        }

        @Override
        public void measured(Interval interval) {
            shares.forgetIdle(loop.millis());
            window.update(interval, shares.accounts().size() > 1);
            overload.update(interval, shares.unansweredCalls(), shares.waitingSlots());
            boolean shedding = overload.sheds(shares.waitingSlots());
            if (shedding) {
                shares.cutLines(overload.toleratedSlots())
                        .forEach(turn -> turn.admission().fail(overload.refuse()));
            }
            reporter.update(interval, shedding);
            dispatchSoon();
        }
    }
}
