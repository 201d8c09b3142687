package io.esclusa.quota;

import io.esclusa.error.ApiException;
import io.esclusa.error.Range;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A quota as the operator states it. */
public record QuotaChange(
        int tps,
        @Nullable Double elasticCeiling,
        @Nullable Integer selfServiceMaxTps,
        @Nullable Long maxStoredBytes) {

    public static final Range TPS = new Range("tps", 1, 100_000_000, "");
    private static final Range SELF_SERVICE_MAX_TPS = new Range("selfServiceMaxTps", 1, TPS.max(), "");
    private static final Range MAX_STORED_BYTES = new Range("maxStoredBytes", 0, 1L << 53, "bytes");
    private static final int MAX_CEILING = 10;

    public QuotaChange {
        TPS.check(tps);
        SELF_SERVICE_MAX_TPS.checkIfGiven(selfServiceMaxTps);
        MAX_STORED_BYTES.checkIfGiven(maxStoredBytes);
        if (elasticCeiling != null && !(elasticCeiling >= 1 && elasticCeiling <= MAX_CEILING)) {
            throw ApiException.invalid("elasticCeiling must be between 1 and " + MAX_CEILING + ".");
        }
    }

    /** The self-service maximum follows the quota unless it is given, so that a tenant cannot undo a cap. */
    Quota complete(Quota defaults) {
        return new Quota(
                tps,
                Objects.requireNonNullElse(elasticCeiling, defaults.elasticCeiling()),
                Objects.requireNonNullElse(selfServiceMaxTps, tps),
                Objects.requireNonNullElse(maxStoredBytes, defaults.maxStoredBytes()));
    }
}
