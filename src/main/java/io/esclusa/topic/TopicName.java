package io.esclusa.topic;

import io.esclusa.error.ErrorCode;
import io.esclusa.error.Names;

/** A well-formed topic name. */
public record TopicName(String value) {
    public TopicName {
        Names.check("A topic name", value, 255, ErrorCode.TOPIC_NAME_LENGTH_ERROR, ErrorCode.TOPIC_NAME_INVALID);
    }
}
