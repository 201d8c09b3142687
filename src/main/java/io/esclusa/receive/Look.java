package io.esclusa.receive;

import io.esclusa.db.Statement;
import io.esclusa.message.Recipient;
import io.esclusa.queue.Queue;
import io.esclusa.store.Stored;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call of the SQL function {@code receive}: what some polls ask of one queue, and what they get. */
final class Look {
    static final Statement RECEIVE = Statement.function("receive", 8);

    private final Queue queue;
    private final Map<Recipient, Ask> asks = new LinkedHashMap<>();
    private int wanted;
    private int leased;
    private boolean anyWaits;
    private @Nullable Report report;

    /** The polls of one recipient. They share parts, so a bundle is not split for each. */
    static final class Ask {
        final List<Poll> polls = new ArrayList<>();
        final List<Stored> messages = new ArrayList<>();
        private int wanted;
    }

    /**
     * Times are on the database's clock.
     *
     * @param more there is visible work that this look could not take
     * @param nextDue when a delay or a delivery next ends, if that is soon
     */
    record Report(long now, boolean more, @Nullable Long nextDue) {}

    Look(Queue queue) {
        this.queue = queue;
    }

    void add(Poll poll, boolean waits) {
        Ask ask = asks.computeIfAbsent(poll.recipient, recipient -> new Ask());
        ask.polls.add(poll);
        ask.wanted += poll.wanted;
        wanted += poll.wanted;
        anyWaits |= waits;
    }

    Tuple arguments(int maxBytes, Long[] floors, @Nullable Long horizon, int lookAheadMillis) {
        return Tuple.of(
                queue.id(),
                queue.version(),
                asks.keySet().stream().map(Recipient::label).toArray(String[]::new),
                asks.values().stream().map(ask -> ask.wanted).toArray(Integer[]::new),
                maxBytes,
                floors,
                horizon,
                anyWaits ? lookAheadMillis : 0);
    }

    /** Returns the row that reports on the look, or null if the queue had changed. */
    @Nullable
    Row takeResult(RowSet<Row> rows) {
        List<Ask> inOrder = List.copyOf(asks.values());
        for (Row row : rows) {
            Integer ask = row.getInteger("ask");
            if (ask == null) {
                report = new Report(row.getLong("now"), row.getBoolean("more"), row.getLong("next_due"));
                return row;
            }
            Stored.readPart(queue, row, inOrder.get(ask - 1).messages);
            leased += Long.bitCount(row.getLong("mask"));
        }
        return null;
    }

    Queue queue() {
        return queue;
    }

    Collection<Ask> asks() {
        return asks.values();
    }

    int wanted() {
        return wanted;
    }

    int leased() {
        return leased;
    }

    /** Null if the queue had changed. */
    @Nullable
    Report report() {
        return report;
    }
}
