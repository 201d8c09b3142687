package io.esclusa.usage;

import io.esclusa.throttle.Policy;
import io.vertx.sqlclient.Row;
import org.jspecify.annotations.Nullable;

/**
 * Calls of one kind that one policy refused. A line without an interface sums up those that were too many to name.
 *
 * @param policy as in the header {@code x-esclusa-throttle}
 * @param from the start of the first sample with such refusals, in epoch milliseconds
 * @param until the end of the last
 * @param quota the account's, at the time
 */
public record Throttling(
        String account,
        String policy,
        @Nullable String rule,
        @Nullable String application,
        @Nullable String interfaceName,
        @Nullable String queue,
        @Nullable String topic,
        long refused,
        double meanHoldMillis,
        long from,
        long until,
        @Nullable Long quota,
        @Nullable Double limitInForce) {
    static Throttling of(Row row) {
        String kind = row.getString("kind");
        return new Throttling(
                row.getString("account"),
                Policy.valueOf(row.getString("policy")).wireName(),
                given(row, "rule"),
                given(row, "application"),
                given(row, "interface"),
                kind.equals(Kind.QUEUE.name()) ? given(row, "resource") : null,
                kind.equals(Kind.TOPIC.name()) ? given(row, "resource") : null,
                row.getLong("calls"),
                row.getDouble("hold_ms") / row.getLong("calls"),
                row.getLong("first_at") * 1000,
                row.getLong("last_at") * 1000,
                row.getLong("quota"),
                row.getDouble("limit_in_force"));
    }

    private static @Nullable String given(Row row, String column) {
        String name = row.getString(column);
        return name.isEmpty() ? null : name;
    }
}
