package io.esclusa.bucket;

import io.esclusa.account.Credentials;
import io.esclusa.db.Datastore;
import io.esclusa.db.GroupCommit;
import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;
import io.esclusa.quota.QuotaSettings;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** The accounts' token buckets in PostgreSQL. Draws that are ready together share a transaction. */
final class Buckets {
    private static final Statement DRAW = Statement.function("draw_quota", 9);
    private static final int MAX_GROUP_DRAWS = 512;

    private final Datastore datastore;
    private final int defaultTps;
    private final double defaultCeiling;
    private final int aheadMillis;
    private final GroupCommit<Supplier<Draw>, RowSet<Row>> commits;

    Buckets(Loop loop, Datastore datastore, QuotaSettings settings) {
        this.datastore = datastore;
        defaultTps = settings.tps();
        defaultCeiling = settings.elasticCeiling();
        aheadMillis = settings.drawAheadMillis();
        commits = new GroupCommit<>(loop, MAX_GROUP_DRAWS, draw -> 1, this::debit);
    }

    /** The draw is asked for at the last moment, so that calls which arrive until then share it. */
    Future<Draw.Grant> draw(Supplier<Draw> draw) {
        return commits.submit(draw).map(rows -> {
            if (rows.size() == 0) {
                throw Credentials.unknownKey();
            }
            Row row = rows.iterator().next();
            return new Draw.Grant(
                    row.getInteger("admitted"),
                    row.getInteger("settled"),
                    row.getInteger("ahead"),
                    row.getLong("ordinary_in_ms"),
                    row.getLong("settling_in_ms"));
        });
    }

    private Future<List<RowSet<Row>>> debit(List<Supplier<Draw>> draws) {
        return datastore.runEach(
                DRAW,
                draws.stream().map(Supplier::get).toList(),
                Comparator.comparingLong(Draw::accountId),
                draw -> Tuple.of(
                        draw.accountId(),
                        defaultTps,
                        draw.costs().toArray(Integer[]::new),
                        draw.settling(),
                        draw.ahead(),
                        aheadMillis,
                        draw.returned(),
                        draw.spent(),
                        defaultCeiling));
    }
}
