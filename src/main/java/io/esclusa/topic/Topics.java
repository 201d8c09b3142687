package io.esclusa.topic;

import io.esclusa.account.Accounts;
import io.esclusa.db.Datastore;
import io.esclusa.db.Owned;
import io.esclusa.db.Statement;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.stream.IntStream;
import org.hibernate.reactive.mutiny.Mutiny;

/** The topics' definitions. The methods that take a session are steps of the caller's transaction. */
public final class Topics {
    private static final Statement BACKLOG = Statement.function("topic_backlog", 1);

    private final Datastore datastore;
    private final int maxPerAccount;

    public Topics(Datastore datastore, TopicSettings settings) {
        this.datastore = datastore;
        this.maxPerAccount = settings.maxPerAccount();
    }

    static ApiException notFound() {
        return new ApiException(ErrorCode.TOPIC_NOT_EXIST, "The topic you provided does not exist.");
    }

    /** It is no error if the topic exists with the same attributes. */
    public Future<Made<Topic>> create(long accountId, TopicName name, TopicAttributes attributes) {
        return datastore.transaction(session -> lock(session, accountId, name).chain(row -> {
            if (row == null) {
                return insert(session, new TopicRow(accountId, name, attributes))
                        .map(made -> new Made<>(made, true));
            }
            if (!row.attributes().equals(attributes)) {
                throw new ApiException(
                        ErrorCode.TOPIC_ALREADY_EXIST, "The topic already exists, with other attributes.");
            }
            return Uni.createFrom().item(new Made<>(row.toTopic(), false));
        }));
    }

    /** Creates or replaces the topic. Its subscriptions stay. */
    public Uni<Topic> put(Mutiny.StatelessSession session, long accountId, TopicName name, TopicAttributes attributes) {
        return lock(session, accountId, name)
                .chain(row -> row == null
                        ? insert(session, new TopicRow(accountId, name, attributes))
                        : update(session, row, attributes));
    }

    public Future<Topic> change(long accountId, TopicName name, TopicChanges changes) {
        return datastore.transaction(session -> existing(lock(session, accountId, name))
                .chain(row -> update(session, row, changes.applyTo(row.attributes()))));
    }

    public Future<Topic> get(long accountId, TopicName name) {
        return datastore.session(
                session -> existing(find(session, accountId, name)).map(TopicRow::toTopic));
    }

    public Future<List<TopicStatus>> statusesOf(List<Topic> topics) {
        return datastore
                .runEach(
                        BACKLOG,
                        topics.stream().map(topic -> Tuple.of(topic.id())).toList())
                .map(counts -> IntStream.range(0, topics.size())
                        .mapToObj(i -> new TopicStatus(
                                topics.get(i), counts.get(i).iterator().next().getLong(0)))
                        .toList());
    }

    public Future<Page<Topic>> list(long accountId, PageRequest page) {
        return datastore
                .session(session -> Owned.page(session, TopicRow.class, "accountId", accountId, page))
                .map(rows -> page.cut(
                        rows.stream().map(TopicRow::toTopic).toList(),
                        topic -> topic.name().value()));
    }

    /** All of the account's topics, by name. */
    public Uni<List<Topic>> list(Mutiny.StatelessSession session, long accountId) {
        return Owned.all(session, TopicRow.class, "accountId", accountId)
                .map(rows -> rows.stream().map(TopicRow::toTopic).toList());
    }

    public Future<Void> delete(long accountId, TopicName name) {
        return datastore.transaction(session -> delete(session, accountId, name));
    }

    /** Deletes the topic, its subscriptions, and what they had yet to push. It is no error if there is none. */
    public Uni<Void> delete(Mutiny.StatelessSession session, long accountId, TopicName name) {
        return lock(session, accountId, name).onItem().ifNotNull().transformToUni(row -> session.delete(row));
    }

    /** The topic or null, for a change. */
    static Uni<TopicRow> lock(Mutiny.StatelessSession session, long accountId, TopicName name) {
        return Accounts.lock(session, accountId).chain(() -> find(session, accountId, name));
    }

    static Uni<TopicRow> find(Mutiny.StatelessSession session, long accountId, TopicName name) {
        return Owned.named(session, TopicRow.class, "accountId", accountId, name.value());
    }

    static Uni<TopicRow> existing(Uni<TopicRow> found) {
        return found.onItem().ifNull().failWith(Topics::notFound);
    }

    private Uni<Topic> insert(Mutiny.StatelessSession session, TopicRow row) {
        return Owned.count(session, TopicRow.class, "accountId", row.accountId)
                .invoke(count -> {
                    if (count >= maxPerAccount) {
                        throw new ApiException(
                                ErrorCode.TOPIC_NUM_EXCEEDED_LIMIT,
                                "An account has at most " + maxPerAccount + " topics.");
                    }
                })
                .call(() -> session.insert(row))
                .map(inserted -> row.toTopic());
    }

    private static Uni<Topic> update(Mutiny.StatelessSession session, TopicRow row, TopicAttributes attributes) {
        if (row.attributes().equals(attributes)) {
            return Uni.createFrom().item(row.toTopic());
        }
        row.set(attributes);
        return session.update(row).map(updated -> row.toTopic());
    }
}
