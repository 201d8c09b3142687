package io.esclusa.install;

import io.esclusa.account.MasterKey;
import io.esclusa.db.Statement;
import io.esclusa.outbound.SealedUrls;
import io.vertx.core.Future;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;

/** The part of migration 12 that needs the master key: it seals the URLs that an older schema held as plain text. */
public final class ClearUrls {
    private ClearUrls() {}

    /** All or none. It bypasses the datastores, whose time limits are for requests. */
    public static Future<?> seal(Pool pool, MasterKey masterKey) {
        SealedUrls urls = new SealedUrls(masterKey);
        return pool.withTransaction(connection -> connection
                .preparedQuery(Statement.named("claim-clear-urls").sql())
                .execute(Tuple.of(SealedUrls.OPERATOR))
                .compose(clear -> connection
                        .preparedQuery(Statement.named("replace-clear-urls").sql())
                        .execute(replacements(clear, urls))));
    }

    private static Tuple replacements(RowSet<Row> clear, SealedUrls urls) {
        return Tuple.of(
                SealedUrls.OPERATOR,
                clear.stream().map(row -> row.getLong("owner")).toArray(Long[]::new),
                clear.stream().map(row -> row.getString("url")).toArray(String[]::new),
                clear.stream()
                        .map(row -> urls.seal(row.getLong("owner"), row.getString("url")))
                        .toArray(String[]::new));
    }
}
