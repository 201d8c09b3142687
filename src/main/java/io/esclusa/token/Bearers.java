package io.esclusa.token;

import io.esclusa.call.Caller;
import io.esclusa.db.BriefCache;
import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.Map;

/** Finds URL tokens for authentication. Any thread may call this. */
public final class Bearers {
    private static final Statement FIND = Statement.named("find-url-tokens");

    private final BriefCache<Bearer> known;

    public Bearers(Loop loop, Datastore datastore) {
        known = new BriefCache<>(loop, datastore, FIND, Bearers::entryIn);
    }

    public Future<Bearer> find(String presented) {
        return known.find(
                TokenSecret.digestOf(presented),
                digest -> true,
                () -> new ApiException(ErrorCode.ACCESS_DENIED, "The token in the URL is unknown, or was revoked."));
    }

    private static Map.Entry<String, Bearer> entryIn(Row row) {
        // No access key has a colon in its id, so a token is never taken for one.
        String id = "token:" + row.getString("name");
        return Map.entry(
                row.getString("digest"),
                new Bearer(
                        new Caller(row.getLong("account_id"), row.getString("account"), id),
                        new Scope(row.getString("function"), row.getString("target"))));
    }
}
