package io.esclusa.flow;

import io.esclusa.db.Datastore;
import io.esclusa.db.GroupCommit;
import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * This instance's copy of the rules. Use renews it, not a timer: an ageing copy is renewed in the background, and one
 * that is too old, as after a freeze, is not used at all.
 */
final class RuleCache {
    static final long RENEW_AFTER_MILLIS = 500;

    private static final long GOOD_FOR_MILLIS = 900;
    private static final int MAX_WAITING = 32_768;
    private static final Statement IN_FORCE = Statement.named("flow-rules-in-force");

    private final Loop loop;
    private final Datastore datastore;
    private final Runnable onChange;
    private final Deque<Waiter> waiting = new ArrayDeque<>();
    private Rulebook book = Rulebook.EMPTY;

    /** When the database was asked, which is no later than when the answer was true. */
    private long askedMillis;

    private long knownChanges;
    private long changesRead = -1;
    private boolean loading;

    private record Waiter(long sinceMillis, long knownChanges, Promise<Rulebook> result) {}

    RuleCache(Loop loop, Datastore datastore, Runnable onChange) {
        this.loop = loop;
        this.datastore = datastore;
        this.onChange = onChange;
    }

    /** Whether {@link #book} may be acted on for something that happened at this time. */
    boolean isFresh(long nowMillis) {
        if (changesRead != knownChanges || nowMillis - askedMillis >= RENEW_AFTER_MILLIS) {
            load();
        }
        return serves(nowMillis, knownChanges);
    }

    Rulebook book() {
        return book;
    }

    /** For when the book is not fresh. Callers are answered in the order in which they asked. */
    Future<Rulebook> renewed() {
        if (waiting.size() >= MAX_WAITING) {
            return Future.failedFuture(GroupCommit.tooManyWaiting());
        }
        Waiter waiter = new Waiter(loop.millis(), knownChanges, Promise.promise());
        waiting.add(waiter);
        load();
        return waiter.result().future();
    }

    void invalidate() {
        knownChanges++;
    }

    private boolean serves(long atMillis, long changes) {
        return changesRead >= changes && atMillis - askedMillis < GOOD_FOR_MILLIS;
    }

    private void load() {
        if (!loading) {
            loading = true;
            loop.defer(this::ask);
        }
    }

    private void ask() {
        long now = loop.millis();
        long changes = knownChanges;
        datastore
                .run(IN_FORCE, Tuple.of(book.version()))
                .map(book::updated)
                .onComplete(latest -> install(latest, now, changes), this::failAll);
    }

    private void install(Rulebook latest, long atMillis, long changes) {
        loading = false;
        askedMillis = atMillis;
        changesRead = changes;
        if (latest != book) {
            book = latest;
            onChange.run();
        }
        while (!waiting.isEmpty()
                && serves(waiting.element().sinceMillis(), waiting.element().knownChanges())) {
            waiting.remove().result().complete(book);
        }
        if (!waiting.isEmpty()) {
            load();
        }
    }

    private void failAll(Throwable failure) {
        loading = false;
        List<Waiter> failed = List.copyOf(waiting);
        waiting.clear();
        failed.forEach(waiter -> waiter.result().fail(failure));
    }
}
