package io.esclusa.consumption;

import io.esclusa.error.ApiException;
import io.esclusa.loop.Loop;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Reports one queue's tallies: at once after a quiet spell, since the instance may be frozen when the call ends, and
 * otherwise at intervals. Tallies that die with an instance only leave a gap in the evidence: lapses and open
 * deliveries, which are what marks a consumer, are read from the queue itself.
 */
final class Reporter {
    /** Short enough that a consumer is marked within a second. */
    private static final long WATCHFUL_MILLIS = 400;

    /** While all are keeping up. It is well under the least patience, so their deletes are known in time. */
    private static final long CALM_MILLIS = 2000;

    private static final int MAX_TALLIES = 2048;
    private static final Logger LOG = Logger.getLogger(Reporter.class);

    private final Loop loop;
    private final Reviews reviews;
    private Tallies tallies;
    private Loop.@Nullable Timer timer;
    private long reportedAtMillis;
    private boolean calm;

    Reporter(Loop loop, Reviews reviews, long queueId) {
        this.loop = loop;
        this.reviews = reviews;
        tallies = new Tallies(queueId);
        reportedAtMillis = loop.millis() - CALM_MILLIS;
    }

    /** The tally to add to. It is reported no earlier than the loop's next turn. */
    Tallies.Tally tally(String label, long receivedAt, boolean firstTime) {
        if (tallies.size() >= MAX_TALLIES) {
            report();
        }
        if (timer == null) {
            long wait = reportedAtMillis + (calm ? CALM_MILLIS : WATCHFUL_MILLIS) - loop.millis();
            if (wait > 0) {
                timer = loop.schedule(wait, this::report);
            } else {
                timer = Loop.Timer.NONE;
                loop.defer(this::report);
            }
        }
        return tallies.of(label, receivedAt, firstTime);
    }

    void report() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
        if (tallies.size() > 0) {
            reportedAtMillis = loop.millis();
            reviews.submit(tallies).onComplete(allKeepUp -> calm = allKeepUp, Reporter::log);
            tallies = new Tallies(tallies.queueId());
        }
    }

    private static void log(Throwable failure) {
        if (!(failure instanceof ApiException)) {
            LOG.error("Could not review consumers", failure);
        }
    }
}
