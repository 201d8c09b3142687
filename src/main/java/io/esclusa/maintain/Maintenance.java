package io.esclusa.maintain;

import io.esclusa.db.GroupCommit;
import io.esclusa.error.ApiException;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import java.util.Collections;
import java.util.List;
import org.jboss.logging.Logger;

/**
 * Housekeeping. A long-lived instance runs it on a timer; where instances are frozen between requests, the
 * {@code maintain} function does. No answer's correctness depends on it.
 */
public final class Maintenance {
    private static final Logger LOG = Logger.getLogger(Maintenance.class);
    private static final long PASS_MILLIS = 5000;

    /** Under an old snapshot, finding nothing to do takes longer and longer. This keeps it a small share of the time. */
    private static final int REST_FACTOR = 40;

    private static final int MAX_INTERVALS = 5;

    private final Loop loop;
    private final List<Chore> chores;
    private final GroupCommit<Boolean, Report> passes;
    private Loop.Timer timer = Loop.Timer.NONE;
    private boolean stopped;

    /**
     * What a pass did.
     *
     * @param lapsed deliveries that were ended because their visibility timeout had passed
     * @param removed messages that were past their retention, or in a deleted queue
     * @param counted large queues whose stored counts were renewed
     * @param pushed messages that a subscription's or a trigger's target took
     */
    public record Report(long lapsed, long removed, long counted, long pushed) {
        public static final Report NOTHING = new Report(0, 0, 0);

        public Report(long lapsed, long removed, long counted) {
            this(lapsed, removed, counted, 0);
        }

        public Report plus(Report other) {
            return new Report(
                    lapsed + other.lapsed, removed + other.removed, counted + other.counted, pushed + other.pushed);
        }
    }

    public Maintenance(Loop loop, List<Chore> chores) {
        this.loop = loop;
        this.chores = chores;
        passes = new GroupCommit<>(
                loop, 1024, call -> 1, calls -> pass().map(report -> Collections.nCopies(calls.size(), report)));
    }

    /** Runs one pass. Calls that arrive during a pass share the next. */
    public Future<Report> run() {
        return passes.submit(true);
    }

    public void runEvery(long intervalMillis) {
        runAfter(intervalMillis, intervalMillis);
    }

    private void runAfter(long pauseMillis, long intervalMillis) {
        if (stopped) {
            return;
        }
        timer = loop.schedule(pauseMillis, () -> {
            long startMillis = loop.millis();
            run().onComplete(done -> {
                if (done.failed() && !(done.cause() instanceof ApiException)) {
                    LOG.error("Maintenance failed", done.cause());
                }
                long restMillis =
                        Report.NOTHING.equals(done.result()) ? REST_FACTOR * (loop.millis() - startMillis) : 0;
                runAfter(
                        Math.max(intervalMillis, Math.min(restMillis, MAX_INTERVALS * intervalMillis)), intervalMillis);
            });
        });
    }

    public void stop() {
        stopped = true;
        timer.cancel();
    }

    /** Each chore has its own share of the time, so a long backlog in one does not starve the rest. */
    private Future<Report> pass() {
        Future<Report> total = Future.succeededFuture(Report.NOTHING);
        for (Chore chore : chores) {
            total = total.compose(before ->
                    chore.run(loop.millis() + PASS_MILLIS / chores.size()).map(before::plus));
        }
        return total;
    }
}
