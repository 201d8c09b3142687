package io.esclusa.topic;

import io.esclusa.error.ErrorCode;
import io.esclusa.error.Names;

/** A well-formed subscription name. */
public record SubscriptionName(String value) {
    public SubscriptionName {
        Names.check(
                "A subscription name",
                value,
                255,
                ErrorCode.SUBSCRIPTION_NAME_LENGTH_ERROR,
                ErrorCode.SUBSCRIPTION_NAME_INVALID);
    }
}
