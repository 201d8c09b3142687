package io.esclusa.quota;

import io.smallrye.config.WithDefault;

/** {@code ESCLUSA_QUOTA_*}. The first four are the quota of an account for which the operator has set none. */
public interface QuotaSettings {
    @WithDefault("20000")
    int tps();

    @WithDefault("2")
    double elasticCeiling();

    @WithDefault("100000")
    int selfServiceMaxTps();

    @WithDefault("10737418240")
    long maxStoredBytes();

    /** How much of its own demand a busy instance draws ahead. 0 debits the bucket before every admission. */
    @WithDefault("50")
    int drawAheadMillis();
}
