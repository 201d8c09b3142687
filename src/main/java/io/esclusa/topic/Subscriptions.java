package io.esclusa.topic;

import io.esclusa.db.Datastore;
import io.esclusa.db.Owned;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.outbound.AddressGuard;
import io.esclusa.outbound.SealedUrls;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.List;
import org.hibernate.reactive.mutiny.Mutiny;

/** The subscriptions' definitions. The methods that take a session are steps of the caller's transaction. */
public final class Subscriptions {
    private final Datastore datastore;
    private final SubscriptionRules rules;
    private final SealedUrls urls;

    public Subscriptions(Datastore datastore, TopicSettings settings, AddressGuard guard, SealedUrls urls) {
        this.urls = urls;
        this.datastore = datastore;
        rules = new SubscriptionRules(settings, guard);
    }

    /** It is no error if the subscription exists with the same attributes. */
    public Future<Made<Subscription>> create(
            long accountId, TopicName topicName, SubscriptionName name, SubscriptionAttributes attributes) {
        return datastore.transaction(session -> Topics.existing(Topics.lock(session, accountId, topicName))
                .chain(topic -> find(session, topic, name).chain(row -> {
                    if (row == null) {
                        return insert(session, topic, name, attributes).map(made -> new Made<>(made, true));
                    }
                    if (!row.attributes(topic, urls).equals(attributes)) {
                        throw new ApiException(
                                ErrorCode.SUBSCRIPTION_ALREADY_EXIST,
                                "The subscription already exists, with other attributes.");
                    }
                    return Uni.createFrom().item(new Made<>(row.toSubscription(topic, urls), false));
                })));
    }

    /** Creates or replaces the subscription. The topic, and the queues that it names, must exist. */
    public Uni<Subscription> put(
            Mutiny.StatelessSession session,
            long accountId,
            TopicName topicName,
            SubscriptionName name,
            SubscriptionAttributes attributes) {
        return Topics.existing(Topics.lock(session, accountId, topicName))
                .chain(topic -> find(session, topic, name)
                        .chain(row -> row == null
                                ? insert(session, topic, name, attributes)
                                : update(session, topic, row, attributes)));
    }

    public Future<Subscription> change(
            long accountId, TopicName topicName, SubscriptionName name, SubscriptionChanges changes) {
        return datastore.transaction(session -> Topics.existing(Topics.lock(session, accountId, topicName))
                .chain(topic -> require(session, topic, name)
                        .chain(row -> update(session, topic, row, changes.applyTo(row.attributes(topic, urls))))));
    }

    public Future<Subscription> get(long accountId, TopicName topicName, SubscriptionName name) {
        return datastore.session(session -> Topics.existing(Topics.find(session, accountId, topicName))
                .chain(topic -> require(session, topic, name).map(row -> row.toSubscription(topic, urls))));
    }

    public Future<Page<Subscription>> list(long accountId, TopicName topicName, PageRequest page) {
        return datastore.session(session -> Topics.existing(Topics.find(session, accountId, topicName))
                .chain(topic -> Owned.page(session, SubscriptionRow.class, "topicId", topic.id, page)
                        .map(rows -> page.cut(
                                convert(topic, rows), entry -> entry.name().value()))));
    }

    /** All of the topic's subscriptions, by name. */
    public Uni<List<Subscription>> list(Mutiny.StatelessSession session, long accountId, TopicName topicName) {
        return Topics.existing(Topics.find(session, accountId, topicName))
                .chain(topic -> rowsOf(session, topic).map(rows -> convert(topic, rows)));
    }

    public Future<Void> delete(long accountId, TopicName topicName, SubscriptionName name) {
        return datastore.transaction(session -> delete(session, accountId, topicName, name));
    }

    /** Deletes the subscription, and what it had yet to push. It is no error if there is none, or no such topic. */
    public Uni<Void> delete(
            Mutiny.StatelessSession session, long accountId, TopicName topicName, SubscriptionName name) {
        return Topics.lock(session, accountId, topicName)
                .onItem()
                .ifNotNull()
                .transformToUni(topic -> find(session, topic, name)
                        .onItem()
                        .ifNotNull()
                        .transformToUni(row -> session.delete(row).call(() -> outdate(session, topic))));
    }

    static Uni<List<SubscriptionRow>> rowsOf(Mutiny.StatelessSession session, TopicRow topic) {
        return Owned.all(session, SubscriptionRow.class, "topicId", topic.id);
    }

    private Uni<Subscription> insert(
            Mutiny.StatelessSession session, TopicRow topic, SubscriptionName name, SubscriptionAttributes attributes) {
        SubscriptionRow row = new SubscriptionRow(topic, name, attributes, urls);
        return rules.checkReferences(session, topic, null, attributes)
                .call(() -> rules.checkRoom(session, topic))
                .call(() -> session.insert(row))
                .call(() -> outdate(session, topic))
                .map(inserted -> row.toSubscription(topic, urls));
    }

    private Uni<Subscription> update(
            Mutiny.StatelessSession session, TopicRow topic, SubscriptionRow row, SubscriptionAttributes attributes) {
        if (row.attributes(topic, urls).equals(attributes)) {
            return Uni.createFrom().item(row.toSubscription(topic, urls));
        }
        return rules.checkReferences(session, topic, row.attributes(topic, urls), attributes)
                .invoke(() -> row.set(topic, attributes, urls))
                .call(() -> session.update(row))
                .call(() -> outdate(session, topic))
                .map(updated -> row.toSubscription(topic, urls));
    }

    /** Makes every instance read the topic's subscriptions again before it publishes. */
    private static Uni<Void> outdate(Mutiny.StatelessSession session, TopicRow topic) {
        topic.version++;
        return session.update(topic);
    }

    private List<Subscription> convert(TopicRow topic, List<SubscriptionRow> rows) {
        return rows.stream().map(row -> row.toSubscription(topic, urls)).toList();
    }

    private static Uni<SubscriptionRow> require(
            Mutiny.StatelessSession session, TopicRow topic, SubscriptionName name) {
        return find(session, topic, name)
                .onItem()
                .ifNull()
                .failWith(() -> new ApiException(
                        ErrorCode.SUBSCRIPTION_NOT_EXIST, "The subscription you provided does not exist."));
    }

    private static Uni<SubscriptionRow> find(Mutiny.StatelessSession session, TopicRow topic, SubscriptionName name) {
        return Owned.named(session, SubscriptionRow.class, "topicId", topic.id, name.value());
    }
}
