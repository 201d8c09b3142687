package io.esclusa.queue;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.error.Names;

/** A well-formed queue name. */
public record QueueName(String value) {
    private static final int MAX_LENGTH = 120;

    public QueueName {
        if (value.isEmpty() || value.length() > MAX_LENGTH) {
            throw new ApiException(
                    ErrorCode.QUEUE_NAME_LENGTH_ERROR,
                    "A queue name has 1 to %d characters, but this one has %d.".formatted(MAX_LENGTH, value.length()));
        }
        if (!Names.isWellFormed(value)) {
            throw new ApiException(ErrorCode.INVALID_QUEUE_NAME, "A queue name " + Names.RULE);
        }
    }
}
