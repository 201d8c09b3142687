package io.esclusa.storage;

import io.esclusa.db.Datastore;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.sqlclient.Tuple;

/** Tells what an account stores, to whoever asks. Any thread may call this. */
public final class StoredBytes {
    /** Each step gets through 50,000 payloads that were never measured. */
    private static final int MAX_STEPS = 1000;

    private final Datastore datastore;

    public StoredBytes(Datastore datastore) {
        this.datastore = datastore;
    }

    public Future<Long> of(long accountId) {
        Promise<Long> result = Promise.promise();
        step(accountId, MAX_STEPS, result);
        return result.future();
    }

    private void step(long accountId, int stepsLeft, Promise<Long> result) {
        datastore
                .run(Reading.MEASURE, Tuple.of(accountId, 0L, 0))
                .map(Reading::in)
                .onFailure(result::fail)
                .onSuccess(reading -> {
                    if (reading.complete() || stepsLeft == 1) {
                        result.complete(reading.bytes());
                    } else {
                        step(accountId, stepsLeft - 1, result);
                    }
                });
    }
}
