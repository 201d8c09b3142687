package io.esclusa.usage;

import io.esclusa.quota.QuotaSettings;
import io.vertx.sqlclient.Row;
import java.util.Objects;

/** An account's recent use, beside its quota and limit as they stand now. */
public record AccountUsage(
        String account, Rates rates, long quota, double limitInForce, long maxStoredBytes, long markedConsumers) {
    static AccountUsage of(Row row, QuotaSettings defaults) {
        return new AccountUsage(
                row.getString("account"),
                Rates.of(row),
                row.getLong("quota"),
                row.getDouble("limit_in_force"),
                Objects.requireNonNullElse(row.getLong("max_stored_bytes"), defaults.maxStoredBytes()),
                row.getLong("marked_consumers"));
    }
}
