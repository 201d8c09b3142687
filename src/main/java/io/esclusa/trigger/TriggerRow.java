package io.esclusa.trigger;

import io.esclusa.outbound.SealedUrls;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(schema = "esclusa", name = "push_trigger")
class TriggerRow {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    @Column(name = "account_id", updatable = false)
    long accountId;

    @Column(updatable = false)
    String name;

    @Column(name = "queue_name")
    String queueName;

    @Column(name = "url")
    String sealedUrl;

    @Column(name = "rate_per_second")
    int ratePerSecond;

    int concurrency;

    @Column(name = "timeout_seconds")
    int timeoutSeconds;

    @Column(name = "event_type")
    String eventType;

    @Column(name = "content_type")
    @Nullable
    String contentType;

    boolean enabled;

    @Column(name = "created_at")
    long createdAt;

    @Column(name = "modified_at")
    long modifiedAt;

    TriggerRow() {}

    TriggerRow(long accountId, TriggerName name, TriggerAttributes attributes, SealedUrls urls) {
        this.accountId = accountId;
        this.name = name.value();
        set(attributes, urls);
        this.createdAt = modifiedAt;
    }

    final void set(TriggerAttributes attributes, SealedUrls urls) {
        queueName = attributes.queue().value();
        sealedUrl = urls.seal(accountId, attributes.url().text());
        ratePerSecond = attributes.ratePerSecond();
        concurrency = attributes.concurrency();
        timeoutSeconds = attributes.timeoutSeconds();
        eventType = attributes.eventType();
        contentType = attributes.contentType();
        enabled = attributes.enabled();
        modifiedAt = System.currentTimeMillis();
    }

    Trigger toTrigger(SealedUrls urls) {
        String url = urls.open(accountId, sealedUrl);
        TriggerAttributes attributes = TriggerAttributes.of(
                queueName, url, ratePerSecond, concurrency, timeoutSeconds, eventType, contentType, enabled);
        return new Trigger(new TriggerName(name), attributes, createdAt, modifiedAt);
    }
}
