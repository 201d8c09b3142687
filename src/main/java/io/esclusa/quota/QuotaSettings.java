package io.esclusa.quota;

import io.smallrye.config.WithDefault;
import java.util.OptionalInt;

/** {@code ESCLUSA_QUOTA_*}. The first four are the quota of an account for which the operator has set none. */
public interface QuotaSettings {
    int STANDARD_TPS = 20_000;
    int STANDARD_SELF_SERVICE_MAX_TPS = 100_000;

    @WithDefault("" + STANDARD_TPS)
    int tps();

    @WithDefault("2")
    double elasticCeiling();

    /** If it is not set, it is the standard one; but {@code tps} if that was changed, so that it holds as a cap. */
    OptionalInt selfServiceMaxTps();

    @WithDefault("10737418240")
    long maxStoredBytes();

    /** How much of its own demand a busy instance draws ahead. 0 debits the bucket before every admission. */
    @WithDefault("50")
    int drawAheadMillis();
}
