package io.esclusa.app.access;

import com.github.benmanes.caffeine.cache.Cache;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.loop.Caches;
import io.esclusa.throttle.RecentSum;

/**
 * Bounds how often accounts read their figures on one instance. Such reads cost no quota, so that they work while an
 * account is refused, but they take turns on the database with every account's calls that manage queues.
 */
final class ReadAllowance {
    private static final long MEMORY_MILLIS = 5000;
    /** So many at once, and a fifth of it each second. */
    static final int OF_ONE_ACCOUNT = 60;

    static final int OF_ALL_ACCOUNTS = 240;

    private final Cache<String, RecentSum> byAccount = Caches.bounded();
    private final RecentSum all = new RecentSum(MEMORY_MILLIS);

    synchronized void take(String account, long nowMillis) {
        RecentSum own = byAccount.get(account, absent -> new RecentSum(MEMORY_MILLIS));
        if (own.at(nowMillis) + 1 > OF_ONE_ACCOUNT || all.at(nowMillis) + 1 > OF_ALL_ACCOUNTS) {
            throw new ApiException(
                    ErrorCode.SERVICE_UNAVAILABLE, "Figures are being read too often. Try again in a second.");
        }
        own.add(nowMillis, 1);
        all.add(nowMillis, 1);
    }
}
