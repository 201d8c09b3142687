package io.esclusa.push;

/**
 * What becomes of a leased message. The SQL function {@code settle_pushes} knows the kinds by name.
 *
 * @param seconds the pause of a retry, or of the whole target when it throttles
 */
record Verdict(Kind kind, int seconds) {
    enum Kind {
        DELIVERED,
        /** The push failed, and is made again later. */
        RETRY,
        /** The last attempt failed. */
        GIVE_UP,
        /** It is too old to be pushed. */
        EXPIRED,
        /** The lease came too late to be used. It counts as no attempt. */
        UNSENT,
        /** The target answered 429. That is no fault of the message, so it counts as no attempt. */
        THROTTLED
    }

    Verdict(Kind kind) {
        this(kind, 0);
    }
}
