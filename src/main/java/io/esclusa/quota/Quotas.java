package io.esclusa.quota;

import io.esclusa.account.Account;
import io.esclusa.account.Accounts;
import io.esclusa.changes.Actor;
import io.esclusa.changes.Change;
import io.esclusa.changes.Changes;
import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.storage.StoredBytes;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.sqlclient.Tuple;
import java.util.Objects;
import java.util.Optional;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/** Sets and reads quotas. Every draw on a bucket reads the quota anew, so a change needs no announcing. */
public final class Quotas {
    private static final Statement USAGE = Statement.function("quota_usage", 3);

    private final Datastore datastore;
    private final StoredBytes storedBytes;
    private final Quota defaults;

    public Quotas(Datastore datastore, QuotaSettings settings) {
        this.datastore = datastore;
        this.storedBytes = new StoredBytes(datastore);
        this.defaults = Quota.defaults(settings);
    }

    public Future<Quota> put(String account, QuotaChange change) {
        return datastore.transaction(
                session -> Accounts.get(session, account).chain(owner -> put(session, Actor.OPERATOR, owner, change)));
    }

    /** Replaces the quota, and revokes the grants above its self-service maximum. */
    public Uni<Quota> put(Mutiny.StatelessSession session, Actor actor, Account owner, QuotaChange change) {
        return replace(session, actor, owner, complete(change));
    }

    /** The quota that {@code put} would set. */
    public Quota complete(QuotaChange change) {
        return change.complete(defaults);
    }

    public Future<Quota> get(String account) {
        return datastore.session(session -> Accounts.get(session, account).chain(owner -> get(session, owner.id())));
    }

    public Uni<Quota> get(Mutiny.StatelessSession session, long accountId) {
        return session.get(QuotaRow.class, accountId).map(row -> row == null ? defaults : row.toQuota());
    }

    /** The quota that the operator set, if the account does not follow the default. */
    public static Uni<Optional<Quota>> own(Mutiny.StatelessSession session, long accountId) {
        return session.get(QuotaRow.class, accountId)
                .map(row -> Optional.ofNullable(row).map(QuotaRow::toQuota));
    }

    public Future<Quota> reset(String account) {
        return datastore.transaction(
                session -> Accounts.get(session, account).chain(owner -> reset(session, Actor.OPERATOR, owner)));
    }

    /** Returns the account to the default quota, and revokes the grants above the default self-service maximum. */
    public Uni<Quota> reset(Mutiny.StatelessSession session, Actor actor, Account owner) {
        return replace(session, actor, owner, null);
    }

    public Future<Usage> usage(String account) {
        return datastore
                .session(session -> Accounts.get(session, account))
                .compose(owner -> storedBytes
                        .of(owner.id())
                        .compose(bytes -> datastore
                                .row(USAGE, Tuple.of(owner.id(), defaults.tps(), defaults.elasticCeiling()))
                                .map(row -> new Usage(
                                        row.getLong("tps"),
                                        row.getInteger("quota_in_force"),
                                        row.getDouble("limit_in_force"),
                                        bytes))));
    }

    private Uni<Quota> replace(Mutiny.StatelessSession session, Actor actor, Account owner, @Nullable Quota own) {
        Quota after = Objects.requireNonNullElse(own, defaults);
        return Docket.open(session, actor, owner.id(), owner.name())
                .call(docket -> docket.revokeAbove(after.selfServiceMaxTps()))
                .chain(() -> session.get(QuotaRow.class, owner.id()))
                .call(row -> Changes.record(
                        session,
                        actor,
                        new Change(
                                owner.id(),
                                "quota",
                                owner.name(),
                                summary(row == null ? null : row.toQuota()),
                                summary(own))))
                .call(row -> row == null ? Uni.createFrom().voidItem() : session.delete(row))
                .call(() -> own == null ? Uni.createFrom().voidItem() : session.insert(new QuotaRow(owner.id(), own)))
                .replaceWith(after);
    }

    private static String summary(@Nullable Quota own) {
        return own == null
                ? "the default"
                : "tps " + own.tps() + ", elasticCeiling " + own.elasticCeiling() + ", selfServiceMaxTps "
                        + own.selfServiceMaxTps() + ", maxStoredBytes " + own.maxStoredBytes();
    }
}
