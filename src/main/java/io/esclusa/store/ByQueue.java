package io.esclusa.store;

import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.queue.Queue;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Collects a group's requests by queue. Queues come in key order, so that transactions lock in the same order. */
final class ByQueue<V> {
    private static final Comparator<Queue> ORDER =
            Comparator.comparingLong(Queue::id).thenComparingInt(Queue::version);

    private final Map<Queue, V> entries = new TreeMap<>(ORDER);
    private final Function<Queue, V> factory;

    ByQueue(Function<Queue, V> factory) {
        this.factory = factory;
    }

    V of(Queue queue) {
        return entries.computeIfAbsent(queue, factory);
    }

    /** Runs a statement for each queue, all in one transaction, and hands each its rows. */
    Future<Void> run(
            Datastore datastore, Statement statement, Function<V, Tuple> arguments, BiConsumer<V, RowSet<Row>> result) {
        List<V> ordered = List.copyOf(entries.values());
        return datastore
                .runEach(statement, ordered.stream().map(arguments).toList())
                .onSuccess(rows -> {
                    for (int i = 0; i < ordered.size(); i++) {
                        result.accept(ordered.get(i), rows.get(i));
                    }
                })
                .mapEmpty();
    }
}
