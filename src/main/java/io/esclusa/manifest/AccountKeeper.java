package io.esclusa.manifest;

import io.esclusa.account.Accounts;
import io.esclusa.changes.Actor;
import io.smallrye.mutiny.Uni;

record AccountKeeper() implements Keeper<String> {

    @Override
    public Kind<String> kind() {
        return Kind.ACCOUNT;
    }

    @Override
    public Uni<?> read(Books books) {
        return books.eachAccount((address, account) -> Uni.createFrom()
                .item(account.name())
                .invoke(name -> books.stored().put(kind(), null, name, name)));
    }

    @Override
    public Uni<?> put(Books books, Address address, String name) {
        return Accounts.put(books.session(), Actor.OPERATOR, name).invoke(books::open);
    }

    @Override
    public Uni<?> delete(Books books, Address address) {
        throw new IllegalStateException("A manifest reads only the accounts that it names, so it prunes none.");
    }
}
