package io.esclusa.storage;

import io.esclusa.account.Credentials;
import io.esclusa.db.Statement;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;

/**
 * What an account stores, and may store.
 *
 * @param complete false if {@code bytes} is only a lower bound so far
 */
record Reading(long bytes, long maxBytes, boolean complete) {
    static final Statement MEASURE = Statement.function("stored_bytes", 3);

    static Reading in(RowSet<Row> rows) {
        if (rows.size() == 0) {
            throw Credentials.unknownKey();
        }
        Row row = rows.iterator().next();
        return new Reading(row.getLong("bytes"), row.getLong("max_bytes"), row.getBoolean("complete"));
    }

    boolean isFull() {
        return bytes >= maxBytes;
    }

    ApiException refusal() {
        return new ApiException(
                ErrorCode.STORAGE_LIMIT_EXCEEDED,
                ("The account stores %d bytes, and its limit, maxStoredBytes, is %d. Delete messages or queues, or ask"
                                + " the operator for a higher limit.")
                        .formatted(bytes, maxBytes));
    }
}
