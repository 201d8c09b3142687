package io.esclusa.queue;

import io.esclusa.account.Accounts;
import io.esclusa.db.Datastore;
import io.esclusa.db.Owned;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.List;
import java.util.Objects;
import org.hibernate.reactive.mutiny.Mutiny;

/** The queues' definitions. Every call names the account, so one account cannot reach another's queue. */
public final class Queues {
    private final Datastore datastore;
    private final int maxPerAccount;

    /** The queue, and whether this call made it. */
    public record Creation(Queue queue, boolean created) {}

    public Queues(Datastore datastore, QueueSettings settings) {
        this.datastore = datastore;
        this.maxPerAccount = settings.maxPerAccount();
    }

    public static ApiException notFound() {
        return new ApiException(ErrorCode.QUEUE_NOT_EXIST, "The queue name you provided is not exist.");
    }

    public Future<Creation> create(long accountId, QueueName name, QueueAttributes attributes) {
        return datastore.transaction(session -> Accounts.lock(session, accountId)
                .chain(() -> find(session, accountId, name))
                .chain(existing -> existing == null
                        ? insert(session, accountId, name, attributes)
                        : Uni.createFrom().item(sameAs(existing.toQueue(), attributes))));
    }

    public Future<Queue> change(long accountId, QueueName name, QueueChanges changes) {
        DeadLetterPolicy newPolicy = Objects.requireNonNullElse(changes.deadLetters(), DeadLetterPolicy.NONE);
        return datastore.transaction(session -> Accounts.lock(session, accountId)
                .chain(() -> require(session, accountId, name))
                .call(() -> checkTarget(session, accountId, name, newPolicy))
                .invoke(row -> row.set(changes.applyTo(row.toQueue().attributes())))
                .call(row -> session.update(row))
                .map(QueueRow::toQueue));
    }

    public Future<Queue> get(long accountId, QueueName name) {
        return datastore.session(session -> require(session, accountId, name).map(QueueRow::toQueue));
    }

    public Future<Page<Queue>> list(long accountId, PageRequest page) {
        return datastore
                .session(session -> Owned.page(session, QueueRow.class, "accountId", accountId, page))
                .map(rows -> page.cut(
                        rows.stream().map(QueueRow::toQueue).toList(),
                        queue -> queue.name().value()));
    }

    /** All of the account's queues, by name. */
    public static Uni<List<Queue>> list(Mutiny.StatelessSession session, long accountId) {
        return Owned.all(session, QueueRow.class, "accountId", accountId)
                .map(rows -> rows.stream().map(QueueRow::toQueue).toList());
    }

    /**
     * Creates or replaces the queue. The caller holds the account's lock, and sees to it that the dead-letter target
     * exists by the commit, so that two new queues can name each other.
     */
    public Uni<Void> put(Mutiny.StatelessSession session, long accountId, QueueName name, QueueAttributes attributes) {
        checkIsAnother(name, attributes.deadLetters());
        return find(session, accountId, name).chain(row -> {
            if (row == null) {
                return checkRoom(session, accountId)
                        .chain(() -> session.insert(new QueueRow(accountId, name, attributes)));
            }
            row.set(attributes);
            return session.update(row);
        });
    }

    public Future<Void> delete(long accountId, QueueName name) {
        return datastore.transaction(session -> delete(session, accountId, name));
    }

    /** It is no error if there is none. */
    public static Uni<Void> delete(Mutiny.StatelessSession session, long accountId, QueueName name) {
        return Accounts.lock(session, accountId)
                .chain(() -> find(session, accountId, name))
                .onItem()
                .ifNotNull()
                .transformToUni(row -> session.delete(row));
    }

    private Uni<Creation> insert(
            Mutiny.StatelessSession session, long accountId, QueueName name, QueueAttributes attributes) {
        QueueRow row = new QueueRow(accountId, name, attributes);
        return checkRoom(session, accountId)
                .call(() -> checkTarget(session, accountId, name, attributes.deadLetters()))
                .call(() -> session.insert(row))
                .map(inserted -> new Creation(row.toQueue(), true));
    }

    private Uni<Long> checkRoom(Mutiny.StatelessSession session, long accountId) {
        return Owned.count(session, QueueRow.class, "accountId", accountId).invoke(count -> {
            if (count >= maxPerAccount) {
                throw new ApiException(
                        ErrorCode.QUEUE_NUM_EXCEEDED_LIMIT, "An account has at most " + maxPerAccount + " queues.");
            }
        });
    }

    private static void checkIsAnother(QueueName source, DeadLetterPolicy policy) {
        if (source.equals(policy.target())) {
            throw ApiException.invalid("DeadLetterTargetQueue must be another queue than the one it serves.");
        }
    }

    private static Creation sameAs(Queue existing, QueueAttributes attributes) {
        if (!existing.attributes().equals(attributes)) {
            throw new ApiException(ErrorCode.QUEUE_ALREADY_EXIST, "The queue already exists, with other attributes.");
        }
        return new Creation(existing, false);
    }

    private static Uni<Void> checkTarget(
            Mutiny.StatelessSession session, long accountId, QueueName source, DeadLetterPolicy policy) {
        QueueName target = policy.target();
        if (target == null) {
            return Uni.createFrom().voidItem();
        }
        checkIsAnother(source, policy);
        return QueueLookup.requireDeadLetterQueue(session, accountId, target).replaceWithVoid();
    }

    private static Uni<QueueRow> require(Mutiny.StatelessSession session, long accountId, QueueName name) {
        return find(session, accountId, name).onItem().ifNull().failWith(Queues::notFound);
    }

    private static Uni<QueueRow> find(Mutiny.StatelessSession session, long accountId, QueueName name) {
        return Owned.named(session, QueueRow.class, "accountId", accountId, name.value());
    }
}
