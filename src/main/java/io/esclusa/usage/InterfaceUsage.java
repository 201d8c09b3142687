package io.esclusa.usage;

import io.vertx.sqlclient.Row;
import org.jspecify.annotations.Nullable;

/**
 * One interface of an application. Its figures count requests, not quota units.
 *
 * @param account whose service it is; absent for {@code esclusa}
 * @param refusedQps by any policy
 * @param dryRunRefusedQps what a rule on a dry run would have refused; these passed
 * @param meanLatencyMillis without waits by design; absent for a user's service, whose answers Esclusa does not see
 */
public record InterfaceUsage(
        String application,
        @Nullable String account,
        String name,
        double passedQps,
        double refusedQps,
        double dryRunRefusedQps,
        @Nullable Double meanLatencyMillis,
        @Nullable Long slowestMillis) {
    static InterfaceUsage of(Row row, Recent recent) {
        long timed = row.getLong("timed");
        return new InterfaceUsage(
                row.getString("application"),
                row.getString("account"),
                row.getString("name"),
                recent.perSecond(row, "passed"),
                recent.perSecond(row, "refused"),
                recent.perSecond(row, "dry_run"),
                timed == 0 ? null : row.getDouble("latency_ms") / timed,
                timed == 0 ? null : row.getLong("slowest_ms"));
    }
}
