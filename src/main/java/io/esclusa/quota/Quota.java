package io.esclusa.quota;

/**
 * What an account may use.
 *
 * @param tps units per second, across all instances
 * @param elasticCeiling how many times {@code tps} it may use while the cluster has room; 1 is a hard cap
 * @param selfServiceMaxTps the highest quota that the account gets just by applying for it
 */
public record Quota(int tps, double elasticCeiling, int selfServiceMaxTps, long maxStoredBytes) {

    static Quota defaults(QuotaSettings settings) {
        int tps = settings.tps();
        int selfServiceMaxTps = settings.selfServiceMaxTps()
                .orElse(tps == QuotaSettings.STANDARD_TPS ? QuotaSettings.STANDARD_SELF_SERVICE_MAX_TPS : tps);
        return new Quota(tps, settings.elasticCeiling(), selfServiceMaxTps, settings.maxStoredBytes());
    }
}
