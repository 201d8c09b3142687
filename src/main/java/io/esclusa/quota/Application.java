package io.esclusa.quota;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An application for a higher quota, as it stands now. Times are epoch milliseconds.
 *
 * @param startTime with {@code endTime}, present for a reservation
 * @param accessKeyId the key that applied
 * @param note what the operator, or the service, said about the last decision
 */
public record Application(
        long applicationId,
        String account,
        int tps,
        @Nullable Long startTime,
        @Nullable Long endTime,
        String reason,
        Status status,
        boolean inForce,
        String accessKeyId,
        long applyTime,
        @Nullable Long decideTime,
        String note) {

    /** The first two are open, and the others final. */
    public enum Status {
        PENDING,
        GRANTED,
        REJECTED,
        /** By the account. */
        WITHDRAWN,
        /** By the operator, after it was granted. */
        REVOKED,
        /** By a later grant. */
        REPLACED,
        /** A granted reservation that is over. */
        ENDED,
        /** A reservation whose end came before a decision. */
        EXPIRED;

        boolean isOpen() {
            return this == PENDING || this == GRANTED;
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
