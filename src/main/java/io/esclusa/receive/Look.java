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
    static final Statement RECEIVE = Statement.function("receive", 9);

    private final Queue queue;
    private final Map<Recipient, Ask> asks = new LinkedHashMap<>();
    private int wanted;
    private int leased;
    private boolean anyPaced;
    private boolean anyWaits;
    private @Nullable Report report;

    /** The polls of one recipient. They share parts, so a bundle is not split for each. */
    static final class Ask {
        final List<Poll> polls = new ArrayList<>();
        final List<Stored> messages = new ArrayList<>();

        /** The label under which the guard counts its deliveries. */
        @Nullable
        String countedAs;

        /** If it got less than it asked for because it is marked, when it can have more. */
        @Nullable
        Long pacedUntil;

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

    Tuple arguments(int maxBytes, Long[] floors, @Nullable Long horizon, int lookAheadMillis, int maxConsumers) {
        return Tuple.of(
                queue.id(),
                queue.version(),
                asks.keySet().stream().map(Recipient::label).toArray(String[]::new),
                asks.values().stream().map(ask -> ask.wanted).toArray(Integer[]::new),
                maxBytes,
                floors,
                horizon,
                anyWaits ? lookAheadMillis : 0,
                maxConsumers);
    }

    /** Returns the row that reports on the look, or null if the queue had changed. */
    @Nullable
    Row takeResult(RowSet<Row> rows) {
        List<Ask> inOrder = List.copyOf(asks.values());
        for (Row row : rows) {
            Integer number = row.getInteger("ask");
            if (number == null) {
                report = new Report(row.getLong("now"), row.getBoolean("more"), row.getLong("next_due"));
                return row;
            }
            Ask ask = inOrder.get(number - 1);
            ask.countedAs = row.getString("counted_as");
            if (row.getBuffer("data") == null) {
                ask.pacedUntil = row.getLong("next_due");
                anyPaced = true;
            } else {
                Stored.readPart(queue, row, ask.messages);
                leased += Long.bitCount(row.getLong("mask"));
            }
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

    /** Whether another look could serve polls that this one left out or left empty-handed. */
    boolean mayHaveLeftSome() {
        return report != null && (report.more() || leased == wanted || anyPaced);
    }

    /** Whether it got nothing because other receives hold the visible work. */
    boolean wasHeldUp() {
        return report != null && report.more() && leased == 0 && !anyPaced;
    }

    /** Null if the queue had changed. */
    @Nullable
    Report report() {
        return report;
    }
}
