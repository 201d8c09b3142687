package io.esclusa.store;

import io.esclusa.db.Statement;
import io.esclusa.queue.Queue;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;

/** The messages that one transaction deletes from one queue. */
final class Deletion {
    static final Statement DELETE = Statement.function("delete_messages", 5);

    private final Queue queue;

    /** The messages to delete; after the transaction, those that were deleted and not yet reported. */
    private final Map<Key, Long> masks =
            new TreeMap<>(Comparator.comparingLong(Key::payloadId).thenComparingInt(Key::dequeueCount));

    private boolean done;

    private record Key(long payloadId, int dequeueCount) {
        Key(Receipt receipt) {
            this(receipt.payloadId(), receipt.dequeueCount());
        }
    }

    Deletion(Queue queue) {
        this.queue = queue;
    }

    void add(Receipt receipt) {
        masks.merge(new Key(receipt), receipt.mask(), (some, more) -> some | more);
    }

    Tuple arguments() {
        return Tuple.of(
                queue.id(),
                queue.version(),
                masks.keySet().stream().map(Key::payloadId).toArray(Long[]::new),
                masks.keySet().stream().map(Key::dequeueCount).toArray(Integer[]::new),
                masks.values().toArray(Long[]::new));
    }

    void takeResult(Row row) {
        Long[] deleted = row.getArrayOfLongs(0);
        done = deleted != null;
        if (done) {
            Iterator<Long> next = Arrays.asList(deleted).iterator();
            masks.replaceAll((key, asked) -> next.next());
        }
    }

    /** False if the queue had changed, and nothing was deleted. */
    boolean done() {
        return done;
    }

    /** Whether the receipt deleted its message. Of several that name the same one, only the first asked did. */
    boolean claim(Receipt receipt) {
        Key key = new Key(receipt);
        long deleted = masks.getOrDefault(key, 0L);
        masks.put(key, deleted & ~receipt.mask());
        return (deleted & receipt.mask()) != 0;
    }
}
