package io.esclusa.queue;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.SQLRestriction;
import org.jspecify.annotations.Nullable;

/** The outboxes of subscriptions share the table, but are nobody's queues. */
@Entity
@SQLRestriction("outbox_of is null")
@Table(schema = "esclusa", name = "queue")
class QueueRow {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    int version;

    @Column(name = "account_id", updatable = false)
    long accountId;

    @Column(updatable = false)
    String name;

    @Column(name = "delay_seconds")
    int delaySeconds;

    @Column(name = "maximum_message_size")
    int maximumMessageSize;

    @Column(name = "retention_seconds")
    int retentionSeconds;

    @Column(name = "visibility_seconds")
    int visibilitySeconds;

    @Column(name = "polling_wait_seconds")
    int pollingWaitSeconds;

    @Column(name = "logging_enabled")
    boolean loggingEnabled;

    @Column(name = "dead_letter_queue")
    @Nullable
    String deadLetterQueue;

    @Column(name = "max_receive_count")
    int maxReceiveCount;

    @Column(name = "created_at")
    long createdAt;

    @Column(name = "modified_at")
    long modifiedAt;

    QueueRow() {}

    QueueRow(long accountId, QueueName name, QueueAttributes attributes) {
        this.accountId = accountId;
        this.name = name.value();
        set(attributes);
        this.createdAt = modifiedAt;
    }

    final void set(QueueAttributes attributes) {
        QueueName target = attributes.deadLetters().target();
        version++;
        delaySeconds = attributes.delaySeconds();
        maximumMessageSize = attributes.maximumMessageSize();
        retentionSeconds = attributes.messageRetentionPeriod();
        visibilitySeconds = attributes.visibilityTimeout();
        pollingWaitSeconds = attributes.pollingWaitSeconds();
        loggingEnabled = attributes.loggingEnabled();
        deadLetterQueue = target == null ? null : target.value();
        maxReceiveCount = attributes.deadLetters().maxReceiveCount();
        modifiedAt = System.currentTimeMillis();
    }

    Queue toQueue() {
        QueueAttributes attributes = new QueueAttributes(
                delaySeconds,
                maximumMessageSize,
                retentionSeconds,
                visibilitySeconds,
                pollingWaitSeconds,
                loggingEnabled,
                new DeadLetterPolicy(deadLetterQueue == null ? null : new QueueName(deadLetterQueue), maxReceiveCount));
        return new Queue(id, version, accountId, new QueueName(name), attributes, createdAt, modifiedAt);
    }
}
