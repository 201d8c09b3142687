package io.esclusa.account;

import io.esclusa.changes.Actor;
import io.esclusa.changes.Change;
import io.esclusa.changes.Changes;
import io.esclusa.db.Datastore;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import java.util.List;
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

    /** This instance refuses the key at once, and the others within a second. */
    public Future<Void> revoke(String account, String accessKeyId) {
        return datastore
                .transaction(session -> Accounts.get(session, account)
                        .call(owner -> Accounts.lock(session, owner.id()))
                        .call(owner -> Changes.record(
                                session, Actor.OPERATOR, new Change(owner.id(), KIND, accessKeyId, VALID, null)))
                        .chain(owner -> rowsOf(session, owner))
                        .chain(rows -> session.delete(rows.stream()
                                .filter(row -> row.id.equals(accessKeyId))
                                .findFirst()
                                .orElseThrow(() -> new ApiException(
                                        ErrorCode.ACCESS_KEY_NOT_EXIST, "The account has no such access key.")))))
                .onSuccess(revoked -> credentials.forget(accessKeyId));
    }

    private static Uni<List<AccessKeyRow>> rowsOf(Mutiny.StatelessSession session, Account owner) {
        return session.createSelectionQuery(
                        "from AccessKeyRow where accountId = :account order by createdAt, id", AccessKeyRow.class)
                .setParameter("account", owner.id())
                .getResultList();
    }
}
