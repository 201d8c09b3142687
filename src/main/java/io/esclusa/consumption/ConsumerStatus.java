package io.esclusa.consumption;

import io.esclusa.message.Recipient;
import io.vertx.sqlclient.Row;
import org.jspecify.annotations.Nullable;

/**
 * A consumer as the guard sees it. Times are epoch milliseconds. The three measures are those of its last review, or
 * those that it was marked for.
 *
 * @param consumerId empty if it gave none
 * @param throttled whether it is marked and the mode is {@code ENFORCE}
 * @param reason why it is marked, if it is
 * @param pace the messages per second that it gets while it is throttled
 * @param undeleted its deliveries that count as undeleted
 * @param durationSeconds from the first of those to the latest
 * @param peakRate the most of those that it received in one second
 */
public record ConsumerStatus(
        String queue,
        String accessKeyId,
        String consumerId,
        GuardMode mode,
        boolean throttled,
        @Nullable Reason reason,
        @Nullable Long markedAt,
        @Nullable Double pace,
        long undeleted,
        long durationSeconds,
        long peakRate,
        @Nullable Long exemptUntil,
        long lastActiveAt) {

    /** The measure that passed its limit. */
    public enum Reason {
        DURATION,
        COUNT,
        RATE
    }

    /** Reads a row of the SQL function {@code list_consumers}. */
    static ConsumerStatus of(Row row) {
        Recipient recipient = Recipient.ofLabel(row.getString("label"));
        GuardMode mode = GuardMode.valueOf(row.getString("mode"));
        String reason = row.getString("reason");
        return new ConsumerStatus(
                row.getString("queue"),
                recipient.accessKeyId(),
                recipient.consumerId(),
                mode,
                reason != null && mode == GuardMode.ENFORCE,
                reason == null ? null : Reason.valueOf(reason),
                row.getLong("marked_at"),
                row.getDouble("pace"),
                row.getLong("undeleted"),
                row.getLong("duration_ms") / 1000,
                row.getLong("peak_rate"),
                row.getLong("exempt_until"),
                row.getLong("active_at"));
    }
}
