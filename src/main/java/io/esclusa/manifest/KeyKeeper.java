package io.esclusa.manifest;

import io.esclusa.account.AccessKeys;
import io.esclusa.account.NewKey;
import io.esclusa.changes.Actor;
import io.esclusa.error.ApiException;
import io.smallrye.mutiny.Uni;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

record KeyKeeper(AccessKeys keys) implements Keeper<NewKey> {

    @Override
    public Kind<NewKey> kind() {
        return Kind.KEY;
    }

    @Override
    public Uni<?> read(Books books) {
        return books.eachAccount((owner, account) -> keys.withSecrets(books.session(), account)
                .invoke(all -> all.forEach(key -> books.stored().put(kind(), owner, key.accessKeyId(), key))));
    }

    @Override
    public Uni<?> put(Books books, Address address, NewKey key) {
        return AccessKeys.exists(books.session(), key.accessKeyId()).chain(taken -> {
            if (taken) {
                throw ApiException.invalid("Another account has a key of this id.");
            }
            return keys.add(books.session(), Actor.OPERATOR, books.accountOf(address), key);
        });
    }

    @Override
    public Uni<?> delete(Books books, Address address) {
        return AccessKeys.revoke(books.session(), Actor.OPERATOR, books.accountOf(address), address.name());
    }

    @Override
    public boolean makesWay(NewKey before, NewKey after) {
        return true;
    }

    @Override
    public Uni<String> loss(Books books, Address address, NewKey before, @Nullable NewKey after) {
        return Uni.createFrom().item("access for whoever uses " + (after == null ? "it" : "the old secret"));
    }

    @Override
    public Secret<NewKey> secret() {
        return new Secret<>(
                "accessKeySecret",
                key -> Optional.of(key.accessKeySecret()),
                (key, secret) -> new NewKey(key.accessKeyId(), secret),
                secret -> Secret.HIDDEN);
    }
}
