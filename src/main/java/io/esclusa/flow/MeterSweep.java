package io.esclusa.flow;

import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.maintain.Chore;
import io.esclusa.maintain.Maintenance;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;

/** Removes the shared meters that have drained, among them those of rules that are gone. */
public record MeterSweep(Datastore datastore) implements Chore {
    private static final Statement DROP_EMPTY = Statement.named("drop-empty-flow-meters");

    @Override
    public Future<Maintenance.Report> run(long deadlineMillis) {
        return datastore.run(DROP_EMPTY, Tuple.tuple()).map(Maintenance.Report.NOTHING);
    }
}
