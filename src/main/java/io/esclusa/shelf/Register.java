package io.esclusa.shelf;

import io.esclusa.changes.Actor;
import io.esclusa.db.Datastore;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.vertx.core.Future;

/** A shelf for the operator's API: each call is a transaction of its own. Any thread may call this. */
public final class Register<T> {
    private final Datastore datastore;
    private final Shelf<T> shelf;
    private final Runnable onChange;

    /** {@code onChange} runs after each put or delete, also a failed one, which may yet have been committed. */
    public Register(Datastore datastore, Shelf<T> shelf, Runnable onChange) {
        this.datastore = datastore;
        this.shelf = shelf;
        this.onChange = onChange;
    }

    /** For a transaction that changes many things. */
    public Shelf<T> shelf() {
        return shelf;
    }

    public Future<T> put(T entry) {
        return datastore
                .transaction(session -> shelf.put(session, Actor.OPERATOR, entry))
                .andThen(done -> onChange.run());
    }

    public Future<Void> delete(String name) {
        return datastore
                .transaction(session -> shelf.delete(session, Actor.OPERATOR, name))
                .andThen(done -> onChange.run());
    }

    public Future<T> get(String name) {
        return datastore.session(session -> shelf.get(session, name));
    }

    public Future<Page<T>> list(PageRequest page) {
        return datastore.session(session -> shelf.list(session, page));
    }
}
