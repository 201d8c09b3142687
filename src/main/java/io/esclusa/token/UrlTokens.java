package io.esclusa.token;

import io.esclusa.account.Account;
import io.esclusa.account.Accounts;
import io.esclusa.changes.Actor;
import io.esclusa.changes.Change;
import io.esclusa.changes.Changes;
import io.esclusa.db.Datastore;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.error.Names;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.List;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/** Makes, lists and revokes URL tokens. Every instance follows within a second. Any thread may call this. */
public final class UrlTokens {
    private static final int MAX_PER_ACCOUNT = 1000;
    private static final String KIND = "url-token";

    private final Datastore datastore;

    public UrlTokens(Datastore datastore) {
        this.datastore = datastore;
    }

    public Future<UrlToken> put(String account, String name, Scope scope, @Nullable TokenSecret secret) {
        return datastore.transaction(session -> Accounts.get(session, account)
                .chain(owner -> put(session, Actor.OPERATOR, owner, name, scope, secret)));
    }

    /** Without a secret, a new token gets a generated one, and an existing token keeps its own. */
    public static Uni<UrlToken> put(
            Mutiny.StatelessSession session,
            Actor actor,
            Account owner,
            String name,
            Scope scope,
            @Nullable TokenSecret secret) {
        return Accounts.lock(session, owner.id())
                .chain(() -> find(session, owner, name))
                .call(old -> secret == null ? Uni.createFrom().voidItem() : refuseIfTaken(session, old, secret))
                .chain(old -> old == null
                        ? add(session, actor, owner, name, scope, secret)
                        : change(session, actor, old, scope, secret));
    }

    public Future<UrlToken> get(String account, String name) {
        return datastore
                .session(session -> Accounts.get(session, account).chain(owner -> existing(session, owner, name)))
                .map(row -> row.toToken(null));
    }

    public Future<List<UrlToken>> list(String account) {
        return datastore.session(session -> Accounts.get(session, account).chain(owner -> list(session, owner)));
    }

    public static Uni<List<UrlToken>> list(Mutiny.StatelessSession session, Account owner) {
        return session.createSelectionQuery(
                        "from UrlTokenRow where accountId = :owner order by name", UrlTokenRow.class)
                .setParameter("owner", owner.id())
                .getResultList()
                .map(rows -> rows.stream().map(row -> row.toToken(null)).toList());
    }

    public Future<Void> delete(String account, String name) {
        return datastore.transaction(
                session -> Accounts.get(session, account).chain(owner -> delete(session, Actor.OPERATOR, owner, name)));
    }

    /** Fails if there is none, so that a misspelt name does not pass for a revocation. */
    public static Uni<Void> delete(Mutiny.StatelessSession session, Actor actor, Account owner, String name) {
        return Accounts.lock(session, owner.id())
                .chain(() -> existing(session, owner, name))
                .call(row -> record(session, actor, row, row.scope().toString(), null))
                .chain(row -> session.delete(row));
    }

    private static Uni<UrlToken> add(
            Mutiny.StatelessSession session,
            Actor actor,
            Account owner,
            String name,
            Scope scope,
            @Nullable TokenSecret given) {
        TokenSecret secret = given == null ? TokenSecret.generate() : given;
        UrlTokenRow row = new UrlTokenRow(owner.id(), name, scope, TokenSecret.digestOf(secret.text()));
        return session.createSelectionQuery("select count(*) from UrlTokenRow where accountId = :owner", Long.class)
                .setParameter("owner", owner.id())
                .getSingleResult()
                .chain(count -> {
                    if (count >= MAX_PER_ACCOUNT) {
                        throw ApiException.invalid("An account has at most " + MAX_PER_ACCOUNT + " URL tokens.");
                    }
                    return session.insert(row);
                })
                .chain(() -> record(session, actor, row, null, scope.toString()))
                .replaceWith(row.toToken(given == null ? secret : null));
    }

    private static Uni<UrlToken> change(
            Mutiny.StatelessSession session, Actor actor, UrlTokenRow row, Scope scope, @Nullable TokenSecret secret) {
        String digest = secret == null ? row.digest : TokenSecret.digestOf(secret.text());
        String before = row.scope().toString();
        String after = scope + (digest.equals(row.digest) ? "" : ", with a new secret");
        row.function = scope.function();
        row.target = scope.target();
        row.digest = digest;
        return session.update(row)
                .chain(() -> record(session, actor, row, before, after))
                .replaceWith(row.toToken(null));
    }

    private static Uni<Void> refuseIfTaken(
            Mutiny.StatelessSession session, @Nullable UrlTokenRow old, TokenSecret secret) {
        return session.createSelectionQuery("select id from UrlTokenRow where digest = :digest", Long.class)
                .setParameter("digest", TokenSecret.digestOf(secret.text()))
                .getSingleResultOrNull()
                .invoke(holder -> {
                    if (holder != null && (old == null || old.id != holder)) {
                        throw ApiException.invalid("Another token has this secret. Each needs its own.");
                    }
                })
                .replaceWithVoid();
    }

    private static Uni<UrlTokenRow> existing(Mutiny.StatelessSession session, Account owner, String name) {
        return find(session, owner, name)
                .onItem()
                .ifNull()
                .failWith(() -> new ApiException(ErrorCode.NOT_FOUND, "The account has no token of this name."));
    }

    private static Uni<UrlTokenRow> find(Mutiny.StatelessSession session, Account owner, String name) {
        Names.check("A token's name", name, 64);
        return session.createSelectionQuery(
                        "from UrlTokenRow where accountId = :owner and name = :name", UrlTokenRow.class)
                .setParameter("owner", owner.id())
                .setParameter("name", name)
                .getSingleResultOrNull();
    }

    private static Uni<Void> record(
            Mutiny.StatelessSession session,
            Actor actor,
            UrlTokenRow row,
            @Nullable String before,
            @Nullable String after) {
        return Changes.record(session, actor, new Change(row.accountId, KIND, row.name, before, after));
    }
}
