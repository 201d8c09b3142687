package io.esclusa.alert;

import io.esclusa.push.Parcel;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Row;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * That an alert fired or cleared, and what became of its post.
 *
 * @param lastError why the latest attempt failed
 */
public record AlertEvent(
        long id,
        long time,
        Alert alert,
        Delivery delivery,
        int attempts,
        @Nullable String lastError) {

    public enum Delivery {
        NO_WEBHOOK,
        PENDING,
        DELIVERED,
        GIVEN_UP
    }

    static AlertEvent of(Row row) {
        return new AlertEvent(
                row.getLong("id"),
                row.getLong("at"),
                Alert.of(Alert.Status.valueOf(row.getString("status")), row),
                Delivery.valueOf(row.getString("delivery")),
                row.getInteger("attempts"),
                row.getString("last_error"));
    }

    /** Chat services show the field {@code text}, so their incoming webhooks work as they are. */
    Parcel.Report toParcel() {
        JsonObject body = new JsonObject()
                .put("id", id)
                .put("time", time)
                .put("status", alert.status().name())
                .put("rule", alert.rule())
                .put("metric", alert.metric().name())
                .put("account", alert.account())
                .put("queue", alert.queue())
                .put("topic", alert.topic())
                .put("value", alert.value())
                .put("threshold", alert.threshold())
                .put("since", alert.since())
                .put("text", alert.sentence());
        body.getMap().values().removeIf(Objects::isNull);
        return new Parcel.Report(
                Long.toString(id),
                "/alert-rules/" + alert.rule(),
                "esclusa.alert." + alert.status().name().toLowerCase(Locale.ROOT),
                time,
                body.encode());
    }
}
