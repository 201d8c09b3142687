package io.esclusa.account;

import com.github.benmanes.caffeine.cache.Cache;
import io.esclusa.call.Caller;
import io.esclusa.db.Caches;
import io.esclusa.db.Datastore;
import io.esclusa.db.GroupCommit;
import io.esclusa.db.Statement;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds access keys for authentication. Look-ups share one statement at a time, so a flood of made-up key ids cannot
 * occupy the database. Any thread may call this.
 */
public final class Credentials {
    /** How long a key that was revoked on another instance still works here. */
    private static final Duration LIFETIME = Duration.ofSeconds(1);

    private static final Statement FIND = Statement.named("find-credentials");

    private final Loop loop;
    private final Datastore datastore;
    private final MasterKey masterKey;
    private final Cache<String, Future<Credential>> known;
    private final GroupCommit<String, Optional<Credential>> lookUps;

    public Credentials(Loop loop, Datastore datastore, MasterKey masterKey) {
        this.loop = loop;
        this.datastore = datastore;
        this.masterKey = masterKey;
        known = Caches.expiring(loop, LIFETIME);
        lookUps = new GroupCommit<>(loop, 1024, id -> 1, this::load);
    }

    public static ApiException unknownKey() {
        return new ApiException(ErrorCode.INVALID_ACCESS_KEY_ID, "The access key id does not exist.");
    }

    public Future<Credential> find(String accessKeyId) {
        Future<Credential> cached = known.getIfPresent(accessKeyId);
        if (cached != null) {
            return cached;
        }
        if (!NewKey.isWellFormedId(accessKeyId)) {
            return Future.failedFuture(unknownKey());
        }
        return loop.submit(() -> lookUps.submit(accessKeyId)).map(found -> found.orElseThrow(Credentials::unknownKey));
    }

    void forget(String accessKeyId) {
        known.invalidate(accessKeyId);
    }

    private Future<List<Optional<Credential>>> load(List<String> ids) {
        return datastore
                .run(
                        FIND,
                        Tuple.tuple().addArrayOfString(ids.stream().distinct().toArray(String[]::new)))
                .map(rows -> {
                    Map<String, Credential> found = new HashMap<>();
                    for (Row row : rows) {
                        Caller caller =
                                new Caller(row.getLong("account_id"), row.getString("name"), row.getString("id"));
                        String secret = AccessKeyRow.open(
                                masterKey,
                                caller,
                                row.getBuffer("sealed_secret").getBytes());
                        found.put(caller.accessKeyId(), new Credential(caller, secret));
                    }
                    found.forEach((id, credential) -> known.put(id, Future.succeededFuture(credential)));
                    return ids.stream()
                            .map(id -> Optional.ofNullable(found.get(id)))
                            .toList();
                });
    }
}
