package io.esclusa.shelf;

import io.esclusa.account.Account;
import io.esclusa.account.Accounts;
import io.esclusa.changes.Actor;
import io.esclusa.changes.Change;
import io.esclusa.changes.Changes;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.error.Names;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one kind of rule or application by name. Each method works in the caller's session, so that one transaction can change
 * many things.
 *
 * @param <T> what it keeps
 */
public final class Shelf<T> {
    public static final int MAX_NAME_LENGTH = 120;

    /** Every instance keeps them all in memory. */
    private static final int MAX_ENTRIES = 1000;

    private final Kind<T, ?> kind;
    private final Consumer<T> check;

    /** What differs between shelves. {@code R} is the entity. */
    public record Kind<T, R>(
            String label,
            Class<R> entity,
            Function<T, R> toRow,
            Function<R, T> fromRow,
            Function<T, String> name,
            Function<T, Optional<String>> account,
            Function<T, String> summary) {

        Uni<List<T>> select(Mutiny.StatelessSession session, PageRequest page) {
            return session.createSelectionQuery(
                            from() + " where name >= :marker and locate(:prefix, name) = 1 order by name", entity)
                    .setParameter("marker", page.marker())
                    .setParameter("prefix", page.prefix())
                    .setMaxResults(page.size() + 1)
                    .getResultList()
                    .map(rows -> rows.stream().map(fromRow).toList());
        }

        Uni<Optional<T>> find(Mutiny.StatelessSession session, String key) {
            Names.check("A name", key, MAX_NAME_LENGTH);
            return session.get(entity, key).map(row -> Optional.ofNullable(row).map(fromRow));
        }

        String from() {
            return "from " + entity.getSimpleName();
        }
    }

    public Shelf(Kind<T, ?> kind) {
        this(kind, entry -> {});
    }

    /** The {@code check} throws for an entry that may not be put, though one like it may be stored from earlier. */
    public Shelf(Kind<T, ?> kind, Consumer<T> check) {
        this.kind = kind;
        this.check = check;
    }

    /** Creates or replaces it. Putting what is there already changes nothing, so no threshold starts afresh. */
    public Uni<T> put(Mutiny.StatelessSession session, Actor actor, T entry) {
        check.accept(entry);
        return replace(session, actor, kind.name().apply(entry), Optional.of(entry))
                .replaceWith(entry);
    }

    /** It is no error if there is none. */
    public Uni<Void> delete(Mutiny.StatelessSession session, Actor actor, String name) {
        return replace(session, actor, name, Optional.empty());
    }

    public Uni<T> get(Mutiny.StatelessSession session, String name) {
        return kind.find(session, name)
                .map(found -> found.orElseThrow(
                        () -> new ApiException(ErrorCode.NOT_FOUND, "There is no " + kind.label() + " " + name + ".")));
    }

    /** The largest page holds them all. */
    public Uni<Page<T>> list(Mutiny.StatelessSession session, PageRequest page) {
        return kind.select(session, page).map(found -> page.cut(found, kind.name()));
    }

    private Uni<Void> replace(Mutiny.StatelessSession session, Actor actor, String name, Optional<T> after) {
        return session.createNativeQuery("select esclusa.lock_flow_rules()", Boolean.class)
                .getSingleResult()
                .chain(() -> kind.find(session, name))
                .chain(before -> before.equals(after)
                        ? Uni.createFrom().voidItem()
                        : ownerId(session, after.or(() -> before).flatMap(kind.account()))
                                .call(() -> write(session, name, after))
                                .chain(owner -> Changes.record(
                                        session,
                                        actor,
                                        new Change(
                                                owner,
                                                kind.label().replace(' ', '-'),
                                                name,
                                                summary(before),
                                                summary(after)))));
    }

    private Uni<?> write(Mutiny.StatelessSession session, String name, Optional<T> entry) {
        Uni<Integer> removal = session.createMutationQuery("delete " + kind.from() + " where name = :name")
                .setParameter("name", name)
                .executeUpdate();
        return entry.isEmpty()
                ? removal
                : removal.call(() -> checkSpace(session))
                        .call(() -> session.insert(kind.toRow().apply(entry.get())));
    }

    private Uni<Long> checkSpace(Mutiny.StatelessSession session) {
        return session.createSelectionQuery("select count(*) " + kind.from(), Long.class)
                .getSingleResult()
                .invoke(count -> {
                    if (count >= MAX_ENTRIES) {
                        throw ApiException.invalid(
                                "There are %d %ss already, which is the most.".formatted(MAX_ENTRIES, kind.label()));
                    }
                });
    }

    private static Uni<Long> ownerId(Mutiny.StatelessSession session, Optional<String> account) {
        return account.map(name -> Accounts.get(session, name).map(Account::id))
                .orElse(Uni.createFrom().item(Change.NO_ACCOUNT));
    }

    private @Nullable String summary(Optional<T> entry) {
        return entry.map(kind.summary()).orElse(null);
    }
}
