package io.esclusa.account;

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

/** Finds access keys for authentication. Any thread may call this. */
public final class Credentials {
    private static final Statement FIND = Statement.named("find-credentials");

    private final BriefCache<Credential> known;

    public Credentials(Loop loop, Datastore datastore, MasterKey masterKey) {
        known = new BriefCache<>(loop, datastore, FIND, row -> entryIn(row, masterKey));
    }

    public static ApiException unknownKey() {
        return new ApiException(ErrorCode.INVALID_ACCESS_KEY_ID, "The access key id does not exist.");
    }

    public Future<Credential> find(String accessKeyId) {
        return known.find(accessKeyId, NewKey::isWellFormedId, Credentials::unknownKey);
    }

    void forget(String accessKeyId) {
        known.forget(accessKeyId);
    }

    private static Map.Entry<String, Credential> entryIn(Row row, MasterKey masterKey) {
        Caller caller = new Caller(row.getLong("account_id"), row.getString("name"), row.getString("id"));
        String secret = AccessKeyRow.open(
                masterKey, caller, row.getBuffer("sealed_secret").getBytes());
        return Map.entry(caller.accessKeyId(), new Credential(caller, secret));
    }
}
