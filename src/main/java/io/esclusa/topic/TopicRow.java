package io.esclusa.topic;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(schema = "esclusa", name = "topic")
class TopicRow {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    int version;

    @Column(name = "account_id", updatable = false)
    long accountId;

    @Column(updatable = false)
    String name;

    @Column(name = "maximum_message_size")
    int maximumMessageSize;

    @Column(name = "logging_enabled")
    boolean loggingEnabled;

    @Column(name = "created_at")
    long createdAt;

    @Column(name = "modified_at")
    long modifiedAt;

    TopicRow() {}

    TopicRow(long accountId, TopicName name, TopicAttributes attributes) {
        this.accountId = accountId;
        this.name = name.value();
        set(attributes);
        this.createdAt = modifiedAt;
    }

    final void set(TopicAttributes attributes) {
        version++;
        maximumMessageSize = attributes.maximumMessageSize();
        loggingEnabled = attributes.loggingEnabled();
        modifiedAt = System.currentTimeMillis();
    }

    TopicAttributes attributes() {
        return new TopicAttributes(maximumMessageSize, loggingEnabled);
    }

    Topic toTopic() {
        return new Topic(id, version, accountId, new TopicName(name), attributes(), createdAt, modifiedAt);
    }
}
