package io.esclusa.manifest;

import io.esclusa.queue.QueueName;
import io.smallrye.mutiny.Uni;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that differs between the kinds of thing. Each check and write is the one that the APIs use. */
interface Keeper<V> {

    Kind<V> kind();

    /** Adds what is stored, in the open accounts, to {@link Books#stored}. */
    Uni<?> read(Books books);

    Uni<?> put(Books books, Address address, V value);

    Uni<?> delete(Books books, Address address);

    /** The value as it would be stored. */
    default V complete(V value) {
        return value;
    }

    /** Whether the old one has to go before any new one can be put. */
    default boolean makesWay(V before, V after) {
        return false;
    }

    /** The queues of its account that it refers to, by the field that names each. */
    default Map<String, QueueName> queuesNeeded(V value) {
        return Map.of();
    }

    /** See {@link Step#loses}. It is asked before the change, which is a deletion if there is no {@code after}. */
    default Uni<String> loss(Books books, Address address, V before, @Nullable V after) {
        return lossIf(false, "");
    }

    default Secret<V> secret() {
        return Secret.none();
    }

    static Uni<String> lossIf(boolean lost, String what) {
        return Uni.createFrom().item(lost ? what : "");
    }
}
