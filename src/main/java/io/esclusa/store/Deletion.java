package io.esclusa.store;

import io.esclusa.consumption.ConsumerGuard;
import io.esclusa.db.Statement;
import io.esclusa.queue.Queue;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The messages that one transaction deletes from one queue. */
final class Deletion {
    static final Statement DELETE = Statement.function("delete_messages", 5);

    private final Queue queue;
    private final ConsumerGuard guard;
    private final Map<Key, Long> asked =
            new TreeMap<>(Comparator.comparingLong(Key::payloadId).thenComparingInt(Key::dequeueCount));

    /** The messages that were deleted, and that no receipt has claimed yet. */
    private final Map<Key, Long> deleted = new HashMap<>();

    private boolean done;

    private record Key(long payloadId, int dequeueCount) {
        Key(Receipt receipt) {
            this(receipt.payloadId(), receipt.dequeueCount());
        }
    }

    Deletion(Queue queue, ConsumerGuard guard) {
        this.queue = queue;
        this.guard = guard;
    }

    void add(Receipt receipt) {
        addTo(asked, new Key(receipt), receipt.mask());
    }

    Tuple arguments() {
        return Tuple.of(
                queue.id(),
                queue.version(),
                asked.keySet().stream().map(Key::payloadId).toArray(Long[]::new),
                asked.keySet().stream().map(Key::dequeueCount).toArray(Integer[]::new),
                asked.values().toArray(Long[]::new));
    }

    void takeResult(RowSet<Row> rows) {
        done = rows.size() > 0;
        List<Key> keys = List.copyOf(asked.keySet());
        for (Row row : rows) {
            Integer entry = row.getInteger("entry");
            if (entry != null) {
                takePart(keys.get(entry - 1), row);
            }
        }
    }

    /** False if the queue had changed, and nothing was deleted. */
    boolean done() {
        return done;
    }

    /** Whether the receipt deleted its message. Of several that name the same one, only the first asked did. */
    boolean claim(Receipt receipt) {
        Key key = new Key(receipt);
        long unclaimed = deleted.getOrDefault(key, 0L);
        deleted.put(key, unclaimed & ~receipt.mask());
        return (unclaimed & receipt.mask()) != 0;
    }

    private void takePart(Key key, Row row) {
        long mask = row.getLong("deleted");
        addTo(deleted, key, mask);
        String consumer = row.getString("consumer");
        if (consumer != null) {
            guard.deleted(
                    new ConsumerGuard.Deliveries(
                            queue.id(), consumer, row.getLong("delivered_at"), key.dequeueCount(), Long.bitCount(mask)),
                    row.getLong("now"));
        }
    }

    private static void addTo(Map<Key, Long> masks, Key key, long mask) {
        masks.merge(key, mask, (some, more) -> some | more);
    }
}
