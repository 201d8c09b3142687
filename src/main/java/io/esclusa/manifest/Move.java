package io.esclusa.manifest;

import io.smallrye.mutiny.Uni;
import org.jspecify.annotations.Nullable;

/** One thing's way from what is stored to what is wanted. Either end may be absent, but not both. */
record Move<V>(
        Keeper<V> keeper,
        Address address,
        @Nullable V before,
        @Nullable V after) {

    Uni<Step<V>> describe(Books books) {
        Secret<V> secret = keeper.secret();
        String changedSecret =
                before != null && after != null && secret.changesUnseen(before, after) ? secret.field() : "";
        Uni<String> loss = before == null ? Uni.createFrom().item("") : keeper.loss(books, address, before, after);
        return loss.map(
                loses -> new Step<V>(keeper.kind(), address, hidden(before), hidden(after), changedSecret, loses));
    }

    Uni<?> clear(Books books) {
        boolean goes = before != null && (after == null || keeper.makesWay(before, after));
        return goes ? keeper.delete(books, address) : Uni.createFrom().voidItem();
    }

    Uni<?> build(Books books) {
        return after == null ? Uni.createFrom().voidItem() : keeper.put(books, address, after);
    }

    private @Nullable V hidden(@Nullable V value) {
        return value == null ? null : keeper.secret().hide(value);
    }
}
