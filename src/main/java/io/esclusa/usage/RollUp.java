package io.esclusa.usage;

import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;
import io.esclusa.maintain.Chore;
import io.esclusa.maintain.Maintenance;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;

/** Keeps the figures within their bounds: old seconds become minutes, and old minutes go. */
public final class RollUp implements Chore {
    private static final Statement STEP = Statement.function("roll_up_usage", 0);
    private static final long EVERY_MILLIS = 20_000;

    private final Loop loop;
    private final Datastore datastore;
    private long dueMillis = Long.MIN_VALUE;

    public RollUp(Loop loop, Datastore datastore) {
        this.loop = loop;
        this.datastore = datastore;
    }

    @Override
    public Future<Maintenance.Report> run(long deadlineMillis) {
        if (loop.millis() < dueMillis || loop.millis() >= deadlineMillis) {
            return Future.succeededFuture(Maintenance.Report.NOTHING);
        }
        return datastore.row(STEP, Tuple.tuple()).compose(more -> {
            if (!more.getBoolean(0)) {
                dueMillis = loop.millis() + EVERY_MILLIS;
            }
            return run(deadlineMillis);
        });
    }
}
