package io.esclusa.queue;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;

/** Work was not done, because the queue may have changed since it was read. {@link QueueCache} tries it again. */
public final class StaleQueue extends ApiException {
    public StaleQueue() {
        super(ErrorCode.SERVICE_UNAVAILABLE, "The queue's attributes keep changing. Nothing was done; try again.");
    }
}
