package io.esclusa.manifest;

import io.esclusa.error.ApiException;
import io.esclusa.queue.QueueName;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The moves from what is stored to what is wanted, and their carrying out, for every kind alike. */
final class Plan {
    private final Books books;
    private final Manifest wanted;
    private final boolean prune;

    private final List<Move<?>> moves = new ArrayList<>();
    private final List<Mistake> mistakes = new ArrayList<>();
    private final Set<Address> failed = new HashSet<>();
    /** What pruning deletes, or would. */
    private final Set<Address> unlisted = new HashSet<>();

    private int unchanged;

    /** Each keeper comes after those of the things that its own belong to or refer to. */
    Plan(List<Keeper<?>> keepers, Books books, Manifest wanted, boolean prune) {
        this.books = books;
        this.wanted = wanted;
        this.prune = prune;
        keepers.forEach(keeper -> compare(keeper));
    }

    /** Deletes first, which makes room under the limits. It goes on past a mistake, to find the others too. */
    Uni<Outcome> carryOut() {
        List<Step<?>> steps = new ArrayList<>();
        List<Move<?>> backwards = new ArrayList<>(moves);
        Collections.reverse(backwards);
        return Books.each(moves, move -> move.describe(books).invoke(step -> steps.add(step)))
                .chain(() -> Books.each(backwards, move -> attempt(move.address(), () -> move.clear(books))))
                .chain(() -> Books.each(moves, move -> attempt(move.address(), () -> move.build(books))))
                .map(done -> new Outcome(steps, unchanged, prune ? 0 : unlisted.size(), mistakes));
    }

    private <V> void compare(Keeper<V> keeper) {
        Map<Address, V> stored = books.stored().all(keeper.kind());
        stored.forEach((address, before) -> {
            Section section = address.section();
            if (!wanted.has(address) && (wanted.lists(section) || unlisted.contains(section.owner()))) {
                unlisted.add(address);
            }
        });
        wanted.all(keeper.kind()).forEach((address, value) -> {
            try {
                want(keeper, address, stored.get(address), value);
            } catch (ApiException refusal) {
                fail(address, refusal.getMessage());
            }
        });
        stored.forEach((address, before) -> {
            if (isPruned(address)) {
                moves.add(new Move<>(keeper, address, before, null));
            } else if (!wanted.has(address)) {
                checkQueues(address, keeper.queuesNeeded(before), false);
            }
        });
    }

    private <V> void want(Keeper<V> keeper, Address address, @Nullable V before, V value) {
        V after = keeper.complete(keeper.secret().fillIn(value, before));
        boolean changes = !after.equals(before);
        if (changes) {
            moves.add(new Move<>(keeper, address, before, after));
        } else {
            unchanged++;
        }
        checkQueues(address, keeper.queuesNeeded(after), changes);
    }

    /** Judges by the end state, so the order of a manifest does not matter. What stays as it is may already dangle. */
    private void checkQueues(Address address, Map<String, QueueName> needed, boolean changes) {
        needed.forEach((field, name) -> {
            Address queue = address.account().its(Kind.QUEUE).at(name.value());
            if (isPruned(queue)) {
                fail(address, "%s names %s, which pruning would delete.".formatted(field, queue));
            } else if (changes && !wanted.has(queue) && !books.stored().has(queue)) {
                fail(address, "%s names %s, which does not exist.".formatted(field, queue));
            }
        });
    }

    private boolean isPruned(Address address) {
        return prune && unlisted.contains(address);
    }

    /** A refusal comes from a check, not from the database, so the transaction can go on. */
    private Uni<?> attempt(Address address, Supplier<Uni<?>> work) {
        if (failed.contains(address) || failed.contains(address.section().owner())) {
            failed.add(address);
            return Uni.createFrom().voidItem();
        }
        return Uni.createFrom()
                .voidItem()
                .call(work)
                .onFailure(ApiException.class)
                .invoke(refusal -> fail(address, String.valueOf(refusal.getMessage())))
                .onFailure(ApiException.class)
                .recoverWithNull();
    }

    private void fail(Address address, String message) {
        failed.add(address);
        mistakes.add(new Mistake(address, message));
    }
}
