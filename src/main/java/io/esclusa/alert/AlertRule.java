package io.esclusa.alert;

import io.esclusa.error.ApiException;
import io.esclusa.error.Names;
import io.esclusa.error.Range;
import io.esclusa.outbound.TargetUrl;
import io.esclusa.shelf.Shelf;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Fires when a figure has been at or above a threshold for a time, and clears when it is below it.
 *
 * @param account absent for each account, one by one
 * @param queue a queue's name, or {@code *} for each queue; absent to watch the account as a whole
 * @param topic the same for topics
 * @param webhook absent if the alert is only to be shown
 */
public record AlertRule(
        String name,
        Metric metric,
        @Nullable String account,
        @Nullable String queue,
        @Nullable String topic,
        double threshold,
        int forSeconds,
        @Nullable String webhook,
        boolean enabled) {
    public static final String EACH = "*";
    private static final Range FOR_SECONDS = new Range("forSeconds", 0, 86_400, "");

    public AlertRule {
        Names.check("An alert rule's name", name, Shelf.MAX_NAME_LENGTH);
        FOR_SECONDS.check(forSeconds);
        checkName("queue, unless it is *,", queue);
        checkName("topic, unless it is *,", topic);
        require(threshold > 0 && Double.isFinite(threshold), "threshold must be a number above 0.");
        require(queue == null || topic == null, "A rule watches a queue or a topic, not both.");
        boolean wholeAccount = queue == null && topic == null;
        require(
                metric != Metric.QUOTA_SHARE || wholeAccount,
                "QUOTA_SHARE is an account's: leave out queue and topic.");
        require(metric != Metric.BACKLOG || !wholeAccount, "BACKLOG needs a queue or a topic: a name, or * for each.");
        require(metric != Metric.MARKED_CONSUMERS || topic == null, "Topics have no consumers to mark.");
        require(webhook == null || TargetUrl.parse(webhook).isPresent(), "webhook " + TargetUrl.RULE);
    }

    public AlertRule withWebhook(String url) {
        return new AlertRule(name, metric, account, queue, topic, threshold, forSeconds, url, enabled);
    }

    static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    Optional<TargetUrl> target() {
        return Optional.ofNullable(webhook).flatMap(TargetUrl::parse);
    }

    /** A webhook's path is often its secret. The few bits of a hash only show that it has changed. */
    String summary() {
        return "%s of %s%s%s at %s or more for %d s%s%s"
                .formatted(
                        metric,
                        account == null ? "each account" : "account " + account,
                        queue == null ? "" : ", queue " + queue,
                        topic == null ? "" : ", topic " + topic,
                        plain(threshold),
                        forSeconds,
                        target().map(url -> ", to %s/… (%04x)"
                                        .formatted(url, url.text().hashCode() & 0xFFFF))
                                .orElse(""),
                        enabled ? "" : ", switched off");
    }

    @Override
    public String toString() {
        return name + ": " + summary();
    }

    private static void checkName(String field, @Nullable String name) {
        if (name != null && !name.equals(EACH)) {
            Names.check(field, name, 255);
        }
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw ApiException.invalid(message);
        }
    }
}
