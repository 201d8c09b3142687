package io.esclusa.account;

import io.esclusa.call.Caller;
import io.esclusa.changes.Actor;
import io.esclusa.changes.Change;
import io.esclusa.changes.Changes;
import io.esclusa.db.Datastore;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.List;
import java.util.Objects;
import org.hibernate.reactive.mutiny.Mutiny;

/** Makes, lists and revokes access keys. Any thread may call this. */
public final class AccessKeys {
    private static final int MAX_PER_ACCOUNT = 100;
    private static final String KIND = "access-key";
    private static final String VALID = "valid";

    private final Datastore datastore;
    private final MasterKey masterKey;
    private final Credentials credentials;

    public AccessKeys(Datastore datastore, MasterKey masterKey, Credentials credentials) {
        this.datastore = datastore;
        this.masterKey = masterKey;
        this.credentials = credentials;
    }

    public Future<NewKey> create(String account) {
        NewKey key = NewKey.generate();
        return datastore
                .transaction(session ->
                        Accounts.get(session, account).chain(owner -> add(session, Actor.OPERATOR, owner, key)))
                .map(key);
    }

    /** Stores a key whose id is not in use. */
    public Uni<Void> add(Mutiny.StatelessSession session, Actor actor, Account owner, NewKey key) {
        return Accounts.lock(session, owner.id())
                .chain(() -> rowsOf(session, owner))
                .chain(existing -> {
                    if (existing.size() >= MAX_PER_ACCOUNT) {
                        throw ApiException.invalid("An account has at most " + MAX_PER_ACCOUNT + " access keys.");
                    }
                    return session.insert(new AccessKeyRow(owner.id(), key, masterKey));
                })
                .chain(() ->
                        Changes.record(session, actor, new Change(owner.id(), KIND, key.accessKeyId(), null, VALID)));
    }

    public Future<List<KeyInfo>> list(String account) {
        return datastore
                .session(session -> Accounts.get(session, account).chain(owner -> rowsOf(session, owner)))
                .map(rows -> rows.stream()
                        .map(row -> new KeyInfo(row.id, row.createdAt))
                        .toList());
    }

    /** For comparing them with others. They must not leave the server. */
    public Uni<List<NewKey>> withSecrets(Mutiny.StatelessSession session, Account owner) {
        return rowsOf(session, owner)
                .map(rows -> rows.stream()
                        .map(row -> new NewKey(
                                row.id,
                                AccessKeyRow.open(
                                        masterKey, new Caller(owner.id(), owner.name(), row.id), row.sealedSecret)))
                        .toList());
    }

    /** Whether any account has a key of this id. */
    public static Uni<Boolean> exists(Mutiny.StatelessSession session, String accessKeyId) {
        return session.get(AccessKeyRow.class, accessKeyId).map(Objects::nonNull);
    }

    /** This instance refuses the key at once, and the others within a second. */
    public Future<Void> revoke(String account, String accessKeyId) {
        return datastore
                .transaction(session -> Accounts.get(session, account)
                        .chain(owner -> revoke(session, Actor.OPERATOR, owner, accessKeyId)))
                .onSuccess(revoked -> credentials.forget(accessKeyId));
    }

    /** Every instance refuses the key within a second of the commit. */
    public static Uni<Void> revoke(Mutiny.StatelessSession session, Actor actor, Account owner, String accessKeyId) {
        return Accounts.lock(session, owner.id())
                .chain(() -> rowsOf(session, owner))
                .chain(rows -> session.delete(rows.stream()
                        .filter(row -> row.id.equals(accessKeyId))
                        .findFirst()
                        .orElseThrow(() -> new ApiException(
                                ErrorCode.ACCESS_KEY_NOT_EXIST, "The account has no such access key."))))
                .chain(() -> Changes.record(session, actor, new Change(owner.id(), KIND, accessKeyId, VALID, null)));
    }

    private static Uni<List<AccessKeyRow>> rowsOf(Mutiny.StatelessSession session, Account owner) {
        return session.createSelectionQuery(
                        "from AccessKeyRow where accountId = :account order by createdAt, id", AccessKeyRow.class)
                .setParameter("account", owner.id())
                .getResultList();
    }
}
