package io.esclusa.install;

import io.esclusa.account.AccessKeys;
import io.esclusa.account.Accounts;
import io.esclusa.account.MasterKey;
import io.esclusa.account.NewKey;
import io.esclusa.account.Tokens;
import io.esclusa.changes.Actor;
import io.esclusa.db.Statement;
import io.smallrye.mutiny.Uni;
import java.util.Optional;
import org.hibernate.reactive.mutiny.Mutiny;

/**
 * Makes the operator's token, the account {@code default} and its key, in one transaction. Of instances that start
 * together, the first to claim the installation's row does the work, and the others find it done.
 */
public final class Setup {
    public static final String DEFAULT_ACCOUNT = "default";
    private static final int TOKEN_LENGTH = 40;
    private static final Statement CLAIM_FIRST_START = Statement.named("claim-first-start");
    private static final Statement CLAIM_GIVEN_KEY = Statement.named("claim-given-key");

    private final MasterKey masterKey;
    private final AccessKeys keys;

    public Setup(MasterKey masterKey, AccessKeys keys) {
        this.masterKey = masterKey;
        this.keys = keys;
    }

    public Uni<Void> run(Mutiny.StatelessSession session, Optional<NewKey> givenKey) {
        NewKey key = givenKey.orElseGet(NewKey::generate);
        return session.createNativeQuery(CLAIM_FIRST_START.sql())
                .setParameter(1, masterKey.seal(Installation.TOKEN_LABEL, Tokens.random(TOKEN_LENGTH)))
                .setParameter(2, givenKey.isPresent() ? "" : key.accessKeyId())
                .executeUpdate()
                .chain(first -> givenKey.isPresent()
                        ? claimGiven(session, key)
                        : Uni.createFrom().item(first))
                .chain(claimed -> claimed == 0 ? Uni.createFrom().voidItem() : add(session, key));
    }

    private static Uni<Integer> claimGiven(Mutiny.StatelessSession session, NewKey key) {
        return session.createNativeQuery(CLAIM_GIVEN_KEY.sql())
                .setParameter(1, key.accessKeyId())
                .setParameter(2, key.accessKeyId())
                .executeUpdate();
    }

    private Uni<Void> add(Mutiny.StatelessSession session, NewKey key) {
        return Accounts.put(session, Actor.SYSTEM, DEFAULT_ACCOUNT)
                .chain(account -> keys.add(session, Actor.SYSTEM, account, key));
    }
}
