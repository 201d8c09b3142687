package io.esclusa.usage;

import io.esclusa.queue.MessageCounts;
import io.vertx.sqlclient.Row;
import org.jspecify.annotations.Nullable;

/**
 * A queue or a topic. A topic's backlog is what its subscriptions have yet to push.
 *
 * @param tps quota units per second, of the calls that address it
 * @param oldestAgeMillis since the oldest message was sent, whatever its state; absent if there is none
 * @param exact false if the backlog is a few seconds old, or its bytes an estimate, as they are for a deep queue
 */
public record ResourceUsage(
        String account,
        String name,
        double tps,
        double callsPerSecond,
        double refusedPerSecond,
        MessageCounts backlog,
        long storedBytes,
        @Nullable Long oldestAgeMillis,
        boolean exact) {
    static ResourceUsage of(Row row, Recent recent) {
        return new ResourceUsage(
                row.getString("account"),
                row.getString("name"),
                recent.perSecond(row, "units"),
                recent.perSecond(row, "passed"),
                recent.perSecond(row, "refused"),
                new MessageCounts(row.getLong("active"), row.getLong("inactive"), row.getLong("delayed")),
                row.getLong("bytes"),
                row.getLong("oldest_age_ms"),
                row.getBoolean("exact"));
    }
}
