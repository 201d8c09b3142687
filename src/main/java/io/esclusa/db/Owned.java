package io.esclusa.db;

import io.esclusa.page.PageRequest;
import io.smallrye.mutiny.Uni;
import java.util.List;
import org.hibernate.reactive.mutiny.Mutiny;

/** Queries for entities that have a {@code name}, which is unique among those whose {@code owner} field is the same. */
public final class Owned {
    private Owned() {}

    /** The entity, or null. */
    public static <R> Uni<R> named(
            Mutiny.StatelessSession session, Class<R> entity, String owner, long ownerId, String name) {
        return session.createSelectionQuery(from(entity, owner) + " and name = :name", entity)
                .setParameter("owner", ownerId)
                .setParameter("name", name)
                .getSingleResultOrNull();
    }

    public static <R> Uni<List<R>> all(Mutiny.StatelessSession session, Class<R> entity, String owner, long ownerId) {
        return session.createSelectionQuery(from(entity, owner) + " order by name", entity)
                .setParameter("owner", ownerId)
                .getResultList();
    }

    /** The entities to {@link PageRequest#cut} the page from. */
    public static <R> Uni<List<R>> page(
            Mutiny.StatelessSession session, Class<R> entity, String owner, long ownerId, PageRequest page) {
        return session.createSelectionQuery(
                        from(entity, owner) + " and name >= :marker and locate(:prefix, name) = 1 order by name",
                        entity)
                .setParameter("owner", ownerId)
                .setParameter("marker", page.marker())
                .setParameter("prefix", page.prefix())
                .setMaxResults(page.size() + 1)
                .getResultList();
    }

    public static Uni<Long> count(Mutiny.StatelessSession session, Class<?> entity, String owner, long ownerId) {
        return session.createSelectionQuery("select count(*) " + from(entity, owner), Long.class)
                .setParameter("owner", ownerId)
                .getSingleResult();
    }

    private static String from(Class<?> entity, String owner) {
        return "from " + entity.getSimpleName() + " where " + owner + " = :owner";
    }
}
