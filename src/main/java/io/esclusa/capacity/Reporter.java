package io.esclusa.capacity;

import io.esclusa.account.Tokens;
import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.error.ApiException;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import org.jboss.logging.Logger;

/** Tells the cluster how this instance fares, and learns the shared factor and its accounts' weights in return. */
final class Reporter {
    private static final Logger LOG = Logger.getLogger(Reporter.class);
    private static final Statement REPORT = Statement.function("report_instance", 11);
    private static final long BUSY_EVERY_MILLIS = 1000;
    private static final long QUIET_EVERY_MILLIS = 10_000;

    /** With fewer calls than this since the last report, reports would be a large part of the statements. */
    private static final int BUSY_CALLS = 10;

    private final Datastore datastore;
    private final FairShares shares;
    private final int defaultTps;
    private final String instanceId = Tokens.random(12);
    private Headroom headroom = new Headroom();
    private boolean joining = true;
    private boolean reporting;
    private double reportedHeadroom = 1;
    private long unreportedMillis;
    private long unreportedCalls;

    Reporter(Datastore datastore, FairShares shares, int defaultTps) {
        this.datastore = datastore;
        this.shares = shares;
        this.defaultTps = defaultTps;
    }

    /** The next report starts from the cluster's value again. */
    void rejoin() {
        headroom = new Headroom();
        joining = true;
    }

    void update(Interval interval, boolean shedding) {
        headroom.update(interval.pressure().overall(), interval.millis());
        unreportedMillis += interval.millis();
        unreportedCalls += interval.servedCalls();
        boolean busy = unreportedCalls >= BUSY_CALLS || shares.waitingSlots() > 0;
        if (!reporting
                && (joining
                        || headroom.value() != reportedHeadroom
                        || unreportedMillis >= (busy ? BUSY_EVERY_MILLIS : QUIET_EVERY_MILLIS))) {
            report(interval.pressure(), shedding);
        }
    }

    private void report(Pressure pressure, boolean shedding) {
        boolean joins = joining;
        Tuple arguments = Tuple.of(
                instanceId,
                joins,
                headroom.value(),
                unreportedCalls * 1000.0 / unreportedMillis,
                pressure.datastore(),
                pressure.queue(),
                pressure.lag(),
                pressure.cpu(),
                shedding,
                shares.accounts().toArray(Long[]::new),
                defaultTps);
        reporting = true;
        joining = false;
        reportedHeadroom = headroom.value();
        unreportedMillis = 0;
        unreportedCalls = 0;
        datastore
                .row(REPORT, arguments)
                .onComplete(done -> reporting = false)
                .onComplete(answer -> learn(answer, joins), Reporter::logFault);
    }

    private void learn(Row answer, boolean joined) {
        if (joined) {
            headroom.startFrom(answer.getDouble("factor"));
        }
        Long[] accounts = answer.getArrayOfLongs("accounts");
        Integer[] weights = answer.getArrayOfIntegers("weights");
        for (int i = 0; i < accounts.length; i++) {
            shares.weigh(accounts[i], weights[i]);
        }
    }

    /** An outage has been logged already, and the next report makes up for this one. */
    private static void logFault(Throwable failure) {
        if (!(failure instanceof ApiException)) {
            LOG.error("The instance's report failed", failure);
        }
    }
}
