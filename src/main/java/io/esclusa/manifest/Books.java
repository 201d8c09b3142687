package io.esclusa.manifest;

import static java.util.Objects.requireNonNull;

import io.esclusa.account.Account;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.hibernate.reactive.mutiny.Mutiny;

/** One transaction's view of the stored things. */
final class Books {
    private final Mutiny.StatelessSession session;
    private final Map<Address, Account> accounts = new LinkedHashMap<>();
    private final Manifest stored = new Manifest();

    Books(Mutiny.StatelessSession session) {
        this.session = session;
    }

    /** One after another, since a session runs one statement at a time. */
    static <T> Uni<Void> each(Iterable<T> things, Function<T, Uni<?>> action) {
        return Multi.createFrom().iterable(things).call(action).onItem().ignoreAsUni();
    }

    Mutiny.StatelessSession session() {
        return session;
    }

    /** What has been read so far. */
    Manifest stored() {
        return stored;
    }

    void open(Account account) {
        accounts.put(Address.ofAccount(account.name()), account);
    }

    Uni<Void> eachAccount(BiFunction<Address, Account, Uni<?>> action) {
        return each(List.copyOf(accounts.entrySet()), entry -> action.apply(entry.getKey(), entry.getValue()));
    }

    Account accountOf(Address address) {
        return requireNonNull(accounts.get(address.account()));
    }

    long accountIdOf(Address address) {
        return accountOf(address).id();
    }
}
