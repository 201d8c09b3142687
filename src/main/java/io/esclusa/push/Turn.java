package io.esclusa.push;

import io.esclusa.db.Statement;
import io.esclusa.outbound.SealedUrls;
import io.esclusa.store.Receipt;
import io.esclusa.store.Stored;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of the SQL function {@code push_turn}: the pushes that it settles, and the messages that it leases. */
final class Turn {
    static final Statement TAKE = Statement.function("push_turn", 11);

    /** A lease outlasts its push's timeout by this much: half for it to arrive, and half for the verdict to return. */
    static final int MARGIN_MILLIS = 6000;

    private static final int MAX_BYTES = 1 << 20;

    final long queueId;
    final int wanted;
    final long startMillis;
    final List<Stored> leased = new ArrayList<>();

    private final long accountId;
    private final List<Ended> ended;
    private final int lookAheadMillis;
    private @Nullable Report report;

    /** A push that has ended. {@code slot} is its turn's {@code leasedUntil}. */
    record Ended(Receipt receipt, long slot, Verdict verdict) {}

    /**
     * Times are on the database's clock.
     *
     * @param nextInMillis when another turn may find something, if that is known
     * @param paced a turn before then would be refused
     */
    record Report(
            Target target,
            long now,
            long leasedUntil,
            @Nullable Long nextInMillis,
            boolean paced) {}

    Turn(long queueId, long accountId, List<Ended> ended, int wanted, int lookAheadMillis, long startMillis) {
        this.queueId = queueId;
        this.accountId = accountId;
        // The order in which everyone locks payloads.
        this.ended = ended.stream()
                .sorted(Comparator.comparingLong(push -> push.receipt().payloadId()))
                .toList();
        this.wanted = wanted;
        this.lookAheadMillis = lookAheadMillis;
        this.startMillis = startMillis;
    }

    Tuple arguments() {
        return Tuple.of(
                queueId,
                ended.stream().map(push -> push.receipt().payloadId()).toArray(Long[]::new),
                ended.stream().map(push -> push.receipt().dequeueCount()).toArray(Integer[]::new),
                ended.stream().map(push -> push.receipt().mask()).toArray(Long[]::new),
                ended.stream().map(Ended::slot).toArray(Long[]::new),
                ended.stream().map(push -> push.verdict().kind().name()).toArray(String[]::new),
                ended.stream().map(push -> push.verdict().seconds()).toArray(Integer[]::new),
                wanted,
                MAX_BYTES,
                MARGIN_MILLIS,
                lookAheadMillis);
    }

    void takeResult(RowSet<Row> rows, SealedUrls urls) {
        for (Row row : rows) {
            if (row.getBuffer("data") != null) {
                Stored.readPart(accountId, row, leased);
            } else {
                report = new Report(
                        Target.read(accountId, row, urls),
                        row.getLong("now"),
                        row.getLong("leased_until"),
                        row.getLong("next_in_ms"),
                        row.getBoolean("paced"));
            }
        }
    }

    /** Null if the queue is not pushed any more. */
    @Nullable
    Report report() {
        return report;
    }
}
