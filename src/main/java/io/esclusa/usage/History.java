package io.esclusa.usage;

import io.vertx.sqlclient.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Usage over time, oldest first, without gaps. The last step may be only partly over; its rates allow for that. */
public record History(int stepSeconds, List<Point> points) {
    /**
     * One step.
     *
     * @param time its start, in epoch milliseconds
     * @param quota for the cluster, the sum over the accounts that made calls; absent in a step without any
     */
    public record Point(
            long time,
            Rates rates,
            @Nullable Long quota,
            @Nullable Double limitInForce) {
        static Point of(Row row) {
            return new Point(
                    row.getLong("at") * 1000, Rates.of(row), row.getLong("quota"), row.getDouble("limit_in_force"));
        }
    }
}
