package io.esclusa.quota;

import io.esclusa.account.Account;
import io.esclusa.account.Accounts;
import io.esclusa.call.Caller;
import io.esclusa.changes.Actor;
import io.esclusa.db.Datastore;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.quota.Application.Status;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/** Applications for a higher quota, and reservations. Any thread may call this. */
public final class Applications {
    private static final String LIST = """
            select q, a.name from ApplicationRow q join AccountRow a on a.id = q.accountId
            where q.id <= :newest and (:account = '' or a.name = :account)
              and (:all = true or q.status = :pending and (q.endsAt is null or q.endsAt > :now))
            order by q.id desc""";

    private final Datastore datastore;
    private final Quotas quotas;

    public Applications(Datastore datastore, QuotaSettings settings) {
        this.datastore = datastore;
        this.quotas = new Quotas(datastore, settings);
    }

    /** Up to the account's self-service maximum it is granted at once. Above that it waits for the operator. */
    public Future<Application> file(Caller caller, Ask ask) {
        return datastore.transaction(session -> ownDocket(session, caller)
                .chain(docket ->
                        quotas.get(session, caller.accountId()).chain(quota -> docket.file(caller, ask, quota))));
    }

    /** Takes back a pending application, or gives up a granted one. */
    public Future<Application> withdraw(Caller caller, long id) {
        return datastore.transaction(session -> ownDocket(session, caller).chain(docket -> docket.withdraw(id)));
    }

    public Future<Application> approve(long id, String note) {
        Ask.checkRemark("note", note);
        return datastore.transaction(session -> docketOf(session, id).chain(docket -> docket.approve(id, note)));
    }

    /** Rejects a pending application, or revokes a granted one. */
    public Future<Application> reject(long id, String note) {
        Ask.checkRemark("note", note);
        return datastore.transaction(session -> docketOf(session, id).chain(docket -> docket.reject(id, note)));
    }

    /** Newest first, for one account or for all. */
    public Future<Page<Application>> list(@Nullable String account, boolean onlyPending, PageRequest page) {
        long newest = page.newestId();
        return datastore
                .session(session -> (account == null
                                ? Uni.createFrom().item("")
                                : Accounts.get(session, account).map(Account::name))
                        .chain(name -> Docket.now(session)
                                .chain(now -> session.createSelectionQuery(LIST, Object[].class)
                                        .setParameter("newest", newest)
                                        .setParameter("account", name)
                                        .setParameter("all", !onlyPending)
                                        .setParameter("pending", Status.PENDING)
                                        .setParameter("now", now)
                                        .setMaxResults(page.size() + 1)
                                        .getResultList()
                                        .map(rows -> rows.stream()
                                                .map(row ->
                                                        ((ApplicationRow) row[0]).toApplication((String) row[1], now))
                                                .toList()))))
                .map(found -> page.cut(found, application -> Long.toString(application.applicationId())));
    }

    private static Uni<Docket> ownDocket(Mutiny.StatelessSession session, Caller caller) {
        return Docket.open(session, Actor.of(caller), caller.accountId(), caller.account());
    }

    private static Uni<Docket> docketOf(Mutiny.StatelessSession session, long id) {
        return session.createSelectionQuery(
                        "select a.id, a.name from ApplicationRow q join AccountRow a on a.id = q.accountId where q.id = :id",
                        Object[].class)
                .setParameter("id", id)
                .getSingleResultOrNull()
                .onItem()
                .ifNull()
                .failWith(() -> Docket.unknown(id))
                .chain(owner -> Docket.open(session, Actor.OPERATOR, (Long) owner[0], (String) owner[1]));
    }
}
