package io.esclusa.queue;

import io.esclusa.error.ErrorCode;
import io.esclusa.error.Names;

/** A well-formed queue name. */
public record QueueName(String value) {
    private static final int MAX_LENGTH = 120;

    public QueueName {
        Names.check("A queue name", value, MAX_LENGTH, ErrorCode.QUEUE_NAME_LENGTH_ERROR, ErrorCode.INVALID_QUEUE_NAME);
    }
}
