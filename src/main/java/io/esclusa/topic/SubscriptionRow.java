package io.esclusa.topic;

import io.esclusa.outbound.SealedUrls;
import io.esclusa.queue.QueueName;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(schema = "esclusa", name = "subscription")
class SubscriptionRow {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    @Column(name = "topic_id", updatable = false)
    long topicId;

    @Column(updatable = false)
    String name;

    /** Sealed, if it is a URL. */
    String endpoint;

    @Column(name = "endpoint_queue")
    @Nullable
    String endpointQueue;

    @Column(name = "filter_tag")
    String filterTag;

    @Column(name = "notify_strategy")
    String notifyStrategy;

    @Column(name = "content_format")
    String contentFormat;

    @Column(name = "dead_letter_queue")
    @Nullable
    String deadLetterQueue;

    @Column(name = "created_at")
    long createdAt;

    @Column(name = "modified_at")
    long modifiedAt;

    SubscriptionRow() {}

    SubscriptionRow(TopicRow topic, SubscriptionName name, SubscriptionAttributes attributes, SealedUrls urls) {
        this.topicId = topic.id;
        this.name = name.value();
        set(topic, attributes, urls);
        this.createdAt = modifiedAt;
    }

    final void set(TopicRow topic, SubscriptionAttributes attributes, SealedUrls urls) {
        QueueName deadLetters = attributes.deadLetterQueue();
        String given = attributes.endpoint().text();
        endpointQueue = attributes.endpoint() instanceof Endpoint.ToQueue to
                ? to.queue().value()
                : null;
        endpoint = isPushed() ? urls.seal(topic.accountId, given) : given;
        filterTag = attributes.filterTag().value();
        notifyStrategy = attributes.notifyStrategy().name();
        contentFormat = attributes.contentFormat().name();
        deadLetterQueue = deadLetters == null ? null : deadLetters.value();
        modifiedAt = System.currentTimeMillis();
    }

    final boolean isPushed() {
        return endpointQueue == null;
    }

    SubscriptionAttributes attributes(TopicRow topic, SealedUrls urls) {
        return new SubscriptionAttributes(
                Endpoint.parse(isPushed() ? urls.open(topic.accountId, endpoint) : endpoint),
                new Tag(filterTag),
                NotifyStrategy.valueOf(notifyStrategy),
                ContentFormat.valueOf(contentFormat),
                deadLetterQueue == null ? null : new QueueName(deadLetterQueue));
    }

    Subscription toSubscription(TopicRow topic, SealedUrls urls) {
        return new Subscription(
                id,
                topic.accountId,
                new TopicName(topic.name),
                new SubscriptionName(name),
                attributes(topic, urls),
                createdAt,
                modifiedAt);
    }
}
