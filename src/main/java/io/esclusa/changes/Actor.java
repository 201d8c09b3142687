package io.esclusa.changes;

import io.esclusa.call.Caller;
import org.jspecify.annotations.Nullable;

/** The credential by which a change was made. */
public record Actor(Origin origin, @Nullable String accessKeyId) {
    public static final Actor OPERATOR = new Actor(Origin.OPERATOR, null);
    public static final Actor SYSTEM = new Actor(Origin.SYSTEM, null);

    /** The operator's token, an account's key, or none: the service acted by itself. */
    public enum Origin {
        OPERATOR,
        ACCESS_KEY,
        SYSTEM
    }

    public static Actor of(Caller caller) {
        return caller.isOperator() ? OPERATOR : new Actor(Origin.ACCESS_KEY, caller.accessKeyId());
    }
}
