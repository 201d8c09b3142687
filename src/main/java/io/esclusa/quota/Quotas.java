package io.esclusa.quota;

import io.esclusa.account.Account;
import io.esclusa.account.Accounts;
import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import org.hibernate.reactive.mutiny.Mutiny;

/** Sets and reads quotas. Every draw on a bucket reads the quota anew, so a change needs no announcing. */
public final class Quotas {
    private static final Statement USAGE = Statement.function("quota_usage", 3);

    private final Datastore datastore;
    private final Quota defaults;

    public Quotas(Datastore datastore, QuotaSettings settings) {
        this.datastore = datastore;
        this.defaults = Quota.defaults(settings);
    }

    public Future<Quota> put(String account, QuotaChange change) {
        Quota quota = change.complete(defaults);
        return datastore.transaction(session -> Accounts.get(session, account)
                .call(owner -> remove(session, owner))
                .call(owner -> session.insert(new QuotaRow(owner.id(), quota)))
                .replaceWith(quota));
    }

    public Future<Quota> get(String account) {
        return datastore.session(session -> Accounts.get(session, account)
                .chain(owner -> session.get(QuotaRow.class, owner.id()))
                .map(row -> row == null ? defaults : row.toQuota()));
    }

    /** Returns the account to the default quota. */
    public Future<Quota> reset(String account) {
        return datastore.session(session -> Accounts.get(session, account)
                .call(owner -> remove(session, owner))
                .replaceWith(defaults));
    }

    public Future<Usage> usage(String account) {
        return datastore
                .session(session -> Accounts.get(session, account))
                .compose(owner -> datastore.row(USAGE, Tuple.of(owner.id(), defaults.tps(), defaults.elasticCeiling())))
                .map(row -> new Usage(row.getLong("tps"), row.getDouble("limit_in_force")));
    }

    private static Uni<Integer> remove(Mutiny.StatelessSession session, Account owner) {
        return session.createMutationQuery("delete from QuotaRow where accountId = :account")
                .setParameter("account", owner.id())
                .executeUpdate();
    }
}
