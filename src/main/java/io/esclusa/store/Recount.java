package io.esclusa.store;

import io.esclusa.loop.Loop;
import io.esclusa.maintain.Chore;
import io.esclusa.maintain.Maintenance;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;

/** Renews the stored counts of large queues. */
public record Recount(Loop loop, Census census) implements Chore {

    @Override
    public Future<Maintenance.Report> run(long deadlineMillis) {
        return census.due().compose(rows -> {
            Future<Long> counted = Future.succeededFuture(0L);
            for (Row row : rows) {
                counted = counted.compose(before -> loop.millis() >= deadlineMillis
                        ? Future.succeededFuture(before)
                        : census.renew(row.getLong(0)).map(before + 1));
            }
            return counted.map(total -> new Maintenance.Report(0, 0, total));
        });
    }
}
