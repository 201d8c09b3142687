package io.esclusa.capacity;

import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.List;

/** Reads the instances' reports for the operator. */
public final class ClusterView {
    private static final Statement STATUS = Statement.function("cluster_status", 0);

    private final Datastore datastore;

    public ClusterView(Datastore datastore) {
        this.datastore = datastore;
    }

    public Future<ClusterStatus> status() {
        return datastore.run(STATUS, Tuple.tuple()).map(rows -> {
            List<ClusterStatus.InstanceReport> instances = new ArrayList<>();
            for (Row row : rows) {
                if (row.getString("id") != null) {
                    instances.add(reportIn(row));
                }
            }
            return new ClusterStatus(rows.iterator().next().getDouble("factor"), instances);
        });
    }

    private static ClusterStatus.InstanceReport reportIn(Row row) {
        Pressure signals = new Pressure(
                row.getDouble("datastore"), row.getDouble("queue"), row.getDouble("lag"), row.getDouble("cpu"));
        return new ClusterStatus.InstanceReport(
                row.getString("id"),
                row.getString("address"),
                row.getLong("age_ms"),
                Math.round(row.getDouble("calls_per_second")),
                row.getDouble("headroom"),
                row.getBoolean("shedding"),
                signals.overall(),
                signals);
    }
}
