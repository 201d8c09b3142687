package io.esclusa.account;

import io.esclusa.changes.Actor;
import io.esclusa.changes.Change;
import io.esclusa.changes.Changes;
import io.esclusa.db.Datastore;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.error.Names;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.List;
import org.hibernate.reactive.mutiny.Mutiny;

/** The accounts. Any thread may call this. */
public final class Accounts {
    private static final String KIND = "account";
    private static final String EXISTS = "exists";

    private final Datastore datastore;

    public Accounts(Datastore datastore) {
        this.datastore = datastore;
    }

    /** Makes the account if it does not exist. */
    public Future<Account> put(String name) {
        return datastore.transaction(session -> put(session, Actor.OPERATOR, name));
    }

    public static Uni<Account> put(Mutiny.StatelessSession session, Actor actor, String name) {
        return find(session, name)
                .onItem()
                .ifNull()
                .switchTo(() -> {
                    AccountRow row = new AccountRow(name);
                    return session.insert(row)
                            .chain(() -> Changes.record(session, actor, new Change(row.id, KIND, name, null, EXISTS)))
                            .replaceWith(row);
                })
                .map(AccountRow::toAccount);
    }

    public Future<Account> get(String name) {
        return datastore.session(session -> get(session, name));
    }

    /** Fails with {@code AccountNotExist} if there is none. */
    public static Uni<Account> get(Mutiny.StatelessSession session, String name) {
        return find(session, name)
                .onItem()
                .ifNull()
                .failWith(() -> new ApiException(ErrorCode.ACCOUNT_NOT_EXIST, "There is no account " + name + "."))
                .map(AccountRow::toAccount);
    }

    /** Makes other changes to what the account owns wait for this transaction, so that a count of them holds. */
    public static Uni<Void> lock(Mutiny.StatelessSession session, long accountId) {
        return session.createNativeQuery("select id from esclusa.account where id = ?1 for no key update", Long.class)
                .setParameter(1, accountId)
                .getSingleResultOrNull()
                .onItem()
                .ifNull()
                .failWith(Credentials::unknownKey)
                .replaceWithVoid();
    }

    public Future<Page<Account>> list(PageRequest page) {
        return datastore
                .session(session -> session.createSelectionQuery(
                                "from AccountRow where name >= :marker and locate(:prefix, name) = 1 order by name",
                                AccountRow.class)
                        .setParameter("marker", page.marker())
                        .setParameter("prefix", page.prefix())
                        .setMaxResults(page.size() + 1)
                        .getResultList())
                .map(rows -> page.cut(rows.stream().map(AccountRow::toAccount).toList(), Account::name));
    }

    /** By name. */
    public static Uni<List<Account>> all(Mutiny.StatelessSession session) {
        return session.createSelectionQuery("from AccountRow order by name", AccountRow.class)
                .getResultList()
                .map(rows -> rows.stream().map(AccountRow::toAccount).toList());
    }

    /** Deletes the account with everything that it owns. It is no error if there is none. */
    public Future<Void> delete(String name) {
        return datastore.transaction(session -> find(session, name)
                .onItem()
                .ifNotNull()
                .transformToUni(
                        row -> Changes.record(session, Actor.OPERATOR, new Change(row.id, KIND, name, EXISTS, null))
                                .chain(() -> session.delete(row))));
    }

    public Future<Void> setLoggingBucket(String name, String bucket) {
        return datastore.session(session -> session.createMutationQuery(
                        "update AccountRow set loggingBucket = :bucket where name = :name")
                .setParameter("bucket", bucket)
                .setParameter("name", name)
                .executeUpdate()
                .replaceWithVoid());
    }

    private static Uni<AccountRow> find(Mutiny.StatelessSession session, String name) {
        Names.checkAccount(name);
        return session.createSelectionQuery("from AccountRow where name = :name", AccountRow.class)
                .setParameter("name", name)
                .getSingleResultOrNull();
    }
}
