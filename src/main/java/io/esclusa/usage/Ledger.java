package io.esclusa.usage;

import io.esclusa.call.Caller;
import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.error.ApiException;
import io.esclusa.loop.Loop;
import io.esclusa.quota.QuotaSettings;
import io.netty.util.collection.LongObjectHashMap;
import io.netty.util.collection.LongObjectMap;
import io.vertx.core.Future;
import io.vertx.core.json.JsonArray;
import io.vertx.sqlclient.Tuple;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the tallies of the current second, and writes them in one statement when it ends. The first call of a second
 * sets the timer for that, so an idle instance does nothing. A second whose write fails is lost, never counted twice.
 */
final class Ledger {
    private static final Logger LOG = Logger.getLogger(Ledger.class);
    private static final Statement RECORD = Statement.function("record_usage", 6);
    private static final long SECOND = 1000;
    /** A slower answer says too little about the database's clock. */
    private static final long PROMPT_MILLIS = 200;

    private final Loop loop;
    private final Datastore datastore;
    private final QuotaSettings defaults;
    private final Consumer<AccountTally> onClose;
    private final LongObjectMap<AccountTally> tallies = new LongObjectHashMap<>();
    private Loop.Timer timer = Loop.Timer.NONE;
    private long endMillis = Long.MIN_VALUE;
    private Future<Void> written = Future.succeededFuture();
    /** The database's clock less the loop's, so that the seconds of all instances begin together. */
    private @Nullable Long offsetMillis;

    Ledger(Loop loop, Datastore datastore, QuotaSettings defaults, Consumer<AccountTally> onClose) {
        this.loop = loop;
        this.datastore = datastore;
        this.defaults = defaults;
        this.onClose = onClose;
    }

    AccountTally of(Caller caller, long nowMillis) {
        if (nowMillis >= endMillis) {
            close();
            open();
        }
        AccountTally tally = tallies.get(caller.accountId());
        if (tally == null) {
            tally = new AccountTally(caller);
            tallies.put(caller.accountId(), tally);
        }
        return tally;
    }

    /** Writes what there is now, and completes when every write so far has ended. */
    Future<Void> flush() {
        close();
        return written;
    }

    private void open() {
        long now = loop.millis();
        endMillis = now + SECOND - (offsetMillis == null ? 0 : Math.floorMod(now + offsetMillis, SECOND));
        timer = loop.schedule(endMillis - now, this::closeOnTime);
    }

    /** A timer may be a little early, and the rest of the second would then be written by itself. */
    private void closeOnTime() {
        long earlyMillis = endMillis - loop.millis();
        if (earlyMillis > 0) {
            timer = loop.schedule(earlyMillis, this::closeOnTime);
        } else {
            close();
        }
    }

    private void close() {
        if (tallies.isEmpty()) {
            return;
        }
        JsonArray accounts = new JsonArray();
        JsonArray activity = new JsonArray();
        JsonArray refusals = new JsonArray();
        for (AccountTally tally : tallies.values()) {
            tally.addTo(accounts, activity, refusals);
            onClose.accept(tally);
        }
        long sentMillis = loop.millis();
        long ageMillis = Math.max(0, sentMillis - (endMillis - SECOND / 2));
        tallies.clear();
        timer.cancel();
        endMillis = Long.MIN_VALUE;
        Tuple arguments = Tuple.of(ageMillis, accounts, activity, refusals, defaults.tps(), defaults.elasticCeiling());
        Future<Void> earlier = written;
        written = datastore
                .row(RECORD, arguments)
                .onSuccess(row -> learnClock(row.getLong(0), sentMillis))
                .onFailure(Ledger::logFault)
                .transform(done -> earlier);
    }

    private void learnClock(long databaseMillis, long sentMillis) {
        long tookMillis = loop.millis() - sentMillis;
        long measured = databaseMillis - (sentMillis + tookMillis / 2);
        // Following every small difference would split seconds into slivers.
        if (offsetMillis == null
                || (tookMillis < PROMPT_MILLIS && Math.abs(measured - offsetMillis) > tookMillis + 5)) {
            offsetMillis = measured;
        }
    }

    /** An outage has been logged already. */
    private static void logFault(Throwable failure) {
        if (!(failure instanceof ApiException)) {
            LOG.error("A second of usage could not be stored", failure);
        }
    }
}
