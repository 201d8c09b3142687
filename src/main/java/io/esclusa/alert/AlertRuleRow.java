package io.esclusa.alert;

import io.esclusa.outbound.SealedUrls;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(schema = "esclusa", name = "alert_rule")
class AlertRuleRow {
    @Id
    String name = "";

    String metric = "";

    @Nullable
    String account;

    @Nullable
    String queue;

    @Nullable
    String topic;

    double threshold;

    @Column(name = "for_seconds")
    int forSeconds;

    @Column(name = "webhook")
    @Nullable
    String sealedWebhook;

    boolean enabled;

    AlertRuleRow() {}

    AlertRuleRow(AlertRule rule, SealedUrls urls) {
        name = rule.name();
        metric = rule.metric().name();
        account = rule.account();
        queue = rule.queue();
        topic = rule.topic();
        threshold = rule.threshold();
        forSeconds = rule.forSeconds();
        sealedWebhook = rule.webhook() == null ? null : urls.seal(SealedUrls.OPERATOR, rule.webhook());
        enabled = rule.enabled();
    }

    AlertRule toRule(SealedUrls urls) {
        String webhook = sealedWebhook == null ? null : urls.open(SealedUrls.OPERATOR, sealedWebhook);
        return new AlertRule(
                name, Metric.valueOf(metric), account, queue, topic, threshold, forSeconds, webhook, enabled);
    }
}
