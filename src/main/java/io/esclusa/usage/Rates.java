package io.esclusa.usage;

import io.vertx.sqlclient.Row;
import java.util.Objects;

/**
 * An account's use over some seconds, or the cluster's, summed over all instances.
 *
 * @param tps quota units admitted per second
 * @param callsPerSecond calls admitted per second; a batch is one
 * @param meanHoldMillis of the refusals that were held, which those of flow rules are not
 */
public record Rates(
        double tps, double callsPerSecond, Refused refusedPerSecond, double meanHoldMillis, long longestHoldMillis) {
    /** By policy. */
    public record Refused(double quota, double capacity, double abnormalConsumption, double flowRule, double total) {}

    static Rates of(Row row) {
        double seconds = row.getDouble("seconds");
        long quota = count(row, "refused_quota");
        long capacity = count(row, "refused_capacity");
        long consumption = count(row, "refused_consumption");
        long rule = count(row, "refused_flow_rule");
        long held = quota + capacity + consumption;
        return new Rates(
                count(row, "units") / seconds,
                count(row, "calls") / seconds,
                new Refused(
                        quota / seconds,
                        capacity / seconds,
                        consumption / seconds,
                        rule / seconds,
                        (held + rule) / seconds),
                (double) count(row, "hold_ms") / Math.max(1, held),
                count(row, "longest_hold_ms"));
    }

    private static long count(Row row, String column) {
        return Objects.requireNonNullElse(row.getLong(column), 0L);
    }
}
