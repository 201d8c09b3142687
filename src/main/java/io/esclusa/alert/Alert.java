package io.esclusa.alert;

import io.esclusa.usage.Kind;
import io.vertx.sqlclient.Row;
import org.jspecify.annotations.Nullable;

/**
 * Something that is at or over a rule's threshold, or was.
 *
 * @param since when it got there, in epoch milliseconds
 */
public record Alert(
        Status status,
        String rule,
        Metric metric,
        String account,
        @Nullable String queue,
        @Nullable String topic,
        double value,
        double threshold,
        long since) {

    public enum Status {
        /** It has not held for long enough to fire. */
        PENDING,
        FIRING,
        CLEARED
    }

    static Alert of(Status status, Row row) {
        String kind = row.getString("kind");
        return new Alert(
                status,
                row.getString("rule"),
                Metric.valueOf(row.getString("metric")),
                row.getString("account"),
                kind.equals(Kind.QUEUE.name()) ? row.getString("resource") : null,
                kind.equals(Kind.TOPIC.name()) ? row.getString("resource") : null,
                row.getDouble("value"),
                row.getDouble("threshold"),
                row.getLong("since"));
    }

    String sentence() {
        return "%s %s: %s of account %s%s%s is %s, against a threshold of %s."
                .formatted(
                        status == Status.CLEARED ? "Cleared" : "Firing",
                        rule,
                        metric,
                        account,
                        queue == null ? "" : ", queue " + queue + ",",
                        topic == null ? "" : ", topic " + topic + ",",
                        AlertRule.plain(Math.round(value * 1000) / 1000.0),
                        AlertRule.plain(threshold));
    }
}
