package io.esclusa.changes;

import static java.util.Objects.requireNonNullElse;

import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.error.Names;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/** The record of changes. SQL adds to it through the function {@code record_change}. Any thread may call this. */
public final class Changes {
    private static final String RECORD = "select esclusa.record_change(?1, ?2, ?3, ?4, ?5, ?6, ?7)";
    private static final Statement OF_ALL = Statement.named("list-changes");
    private static final Statement OF_ACCOUNT = Statement.named("list-account-changes");

    private final Datastore datastore;

    public Changes(Datastore datastore) {
        this.datastore = datastore;
    }

    /** Call this in the transaction that makes the change. If before and after are the same, nothing is recorded. */
    public static Uni<Void> record(Mutiny.StatelessSession session, Actor actor, Change change) {
        return session.createNativeQuery(RECORD, Boolean.class)
                .setParameter(1, change.accountId())
                .setParameter(2, change.kind())
                .setParameter(3, change.name())
                .setParameter(4, requireNonNullElse(change.before(), ""))
                .setParameter(5, requireNonNullElse(change.after(), ""))
                .setParameter(6, actor.origin().name())
                .setParameter(7, requireNonNullElse(actor.accessKeyId(), ""))
                .getSingleResult()
                .replaceWithVoid();
    }

    /** Newest first, for one account or for all. The account need not exist any more. */
    public Future<Page<ChangeEntry>> list(@Nullable String account, PageRequest page) {
        Tuple arguments = Tuple.of(page.newestId(), page.size() + 1);
        if (account != null) {
            Names.checkAccount(account);
            arguments.addString(account);
        }
        return datastore
                .run(account == null ? OF_ALL : OF_ACCOUNT, arguments)
                .map(rows ->
                        page.cut(rows.stream().map(Changes::entryIn).toList(), entry -> Long.toString(entry.id())));
    }

    private static ChangeEntry entryIn(Row row) {
        String account = row.getString("account");
        return new ChangeEntry(
                row.getLong("id"),
                row.getLong("changed_at"),
                Actor.Origin.valueOf(row.getString("origin")),
                row.getString("access_key_id"),
                account.isEmpty() ? null : account,
                row.getString("kind"),
                row.getString("name"),
                row.getString("before"),
                row.getString("after"));
    }
}
