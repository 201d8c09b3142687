package io.esclusa.trigger;

import io.esclusa.account.Accounts;
import io.esclusa.db.Datastore;
import io.esclusa.db.Owned;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.outbound.AddressGuard;
import io.esclusa.outbound.SealedUrls;
import io.esclusa.outbound.TargetUrl;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.queue.QueueLookup;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.Queues;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.List;
import org.hibernate.reactive.mutiny.Mutiny;

/**
 * The triggers' definitions. A queue has at most one, which goes when the queue does. The methods that take a session
 * are steps of the caller's transaction.
 */
public final class Triggers {
    private final Datastore datastore;
    private final AddressGuard guard;
    private final SealedUrls urls;
    private final Runnable onPut;

    /** {@code onPut} runs on the loop once this class has committed a put. */
    public Triggers(Datastore datastore, AddressGuard guard, SealedUrls urls, Runnable onPut) {
        this.datastore = datastore;
        this.guard = guard;
        this.urls = urls;
        this.onPut = onPut;
    }

    public Future<Trigger> put(long accountId, TriggerName name, TriggerAttributes attributes) {
        return datastore
                .transaction(session -> put(session, accountId, name, attributes))
                .andThen(done -> onPut.run());
    }

    /** Creates or replaces the trigger. Its queue must exist. */
    public Uni<Trigger> put(
            Mutiny.StatelessSession session, long accountId, TriggerName name, TriggerAttributes attributes) {
        return Accounts.lock(session, accountId)
                .call(() -> QueueLookup.require(session, accountId, attributes.queue(), Queues::notFound))
                .call(() -> checkQueueIsFree(session, accountId, name, attributes.queue()))
                .chain(() -> find(session, accountId, name))
                .chain(row ->
                        row == null ? insert(session, accountId, name, attributes) : update(session, row, attributes));
    }

    public Future<Trigger> get(long accountId, TriggerName name) {
        return datastore.session(session -> find(session, accountId, name)
                .onItem()
                .ifNull()
                .failWith(() ->
                        new ApiException(ErrorCode.TRIGGER_NOT_EXIST, "There is no trigger " + name.value() + "."))
                .map(row -> row.toTrigger(urls)));
    }

    public Future<Page<Trigger>> list(long accountId, PageRequest page) {
        return datastore
                .session(session -> Owned.page(session, TriggerRow.class, "accountId", accountId, page))
                .map(rows -> page.cut(convert(rows), trigger -> trigger.name().value()));
    }

    /** All of the account's triggers, by name. */
    public Uni<List<Trigger>> list(Mutiny.StatelessSession session, long accountId) {
        return Owned.all(session, TriggerRow.class, "accountId", accountId).map(this::convert);
    }

    public Future<Void> delete(long accountId, TriggerName name) {
        return datastore.transaction(session -> delete(session, accountId, name));
    }

    /** The queue and its messages stay. It is no error if there is no such trigger. */
    public Uni<Void> delete(Mutiny.StatelessSession session, long accountId, TriggerName name) {
        return Accounts.lock(session, accountId)
                .chain(() -> find(session, accountId, name))
                .onItem()
                .ifNotNull()
                .transformToUni(row -> session.delete(row));
    }

    private Uni<Trigger> insert(
            Mutiny.StatelessSession session, long accountId, TriggerName name, TriggerAttributes attributes) {
        checkAddress(attributes.url());
        TriggerRow row = new TriggerRow(accountId, name, attributes, urls);
        return session.insert(row).map(inserted -> row.toTrigger(urls));
    }

    private Uni<Trigger> update(Mutiny.StatelessSession session, TriggerRow row, TriggerAttributes attributes) {
        Trigger before = row.toTrigger(urls);
        if (before.attributes().equals(attributes)) {
            return Uni.createFrom().item(before);
        }
        if (!before.attributes().url().equals(attributes.url())) {
            checkAddress(attributes.url());
        }
        row.set(attributes, urls);
        return session.update(row).map(updated -> row.toTrigger(urls));
    }

    private void checkAddress(TargetUrl url) {
        if (guard.refuses(url)) {
            throw ApiException.invalid(AddressGuard.refusal("The url's host"));
        }
    }

    private static Uni<?> checkQueueIsFree(
            Mutiny.StatelessSession session, long accountId, TriggerName name, QueueName queue) {
        return session.createSelectionQuery(
                        "select name from TriggerRow where accountId = :account and queueName = :queue", String.class)
                .setParameter("account", accountId)
                .setParameter("queue", queue.value())
                .getSingleResultOrNull()
                .invoke(holder -> {
                    if (holder != null && !holder.equals(name.value())) {
                        throw ApiException.invalid(
                                "The queue %s has the trigger %s already. To reach several targets, use a topic."
                                        .formatted(queue.value(), holder));
                    }
                });
    }

    private List<Trigger> convert(List<TriggerRow> rows) {
        return rows.stream().map(row -> row.toTrigger(urls)).toList();
    }

    private static Uni<TriggerRow> find(Mutiny.StatelessSession session, long accountId, TriggerName name) {
        return Owned.named(session, TriggerRow.class, "accountId", accountId, name.value());
    }
}
