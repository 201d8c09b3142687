package io.esclusa.bucket;

import io.esclusa.throttle.RecentSum;

/**
 * The tokens that an instance has drawn ahead for one account. They were debited already, so spending them needs no
 * database. They go stale soon, so that an instance which was frozen, or has gone quiet, sits on none.
 */
final class Reserve {
    static final long GOOD_FOR_MILLIS = 200;

    /** Fewer recent calls than this are lone calls, which draw exactly their cost. */
    private static final double BUSY_CALLS = 2;

    private final boolean enabled;
    private final RecentSum recentCalls;
    private final RecentSum recentUnits;
    private int tokens;
    private int spent;
    private long goodUntilMillis = Long.MIN_VALUE;

    Reserve(int aheadMillis) {
        enabled = aheadMillis > 0;
        recentCalls = new RecentSum(Math.max(1, aheadMillis));
        recentUnits = new RecentSum(Math.max(1, aheadMillis));
    }

    void noteDemand(long now, int cost) {
        recentCalls.add(now, 1);
        recentUnits.add(now, cost);
    }

    boolean trySpend(long now, int cost) {
        if (usable(now) < cost) {
            return false;
        }
        tokens -= cost;
        spent += cost;
        return true;
    }

    int usable(long now) {
        return now < goodUntilMillis ? tokens : 0;
    }

    /** How many tokens it lacks for the demand of late. */
    int shortfall(long now) {
        return Math.max(0, target(now) - usable(now));
    }

    /** Whether to draw now, before calls have to wait for it. */
    boolean runsLow(long now) {
        return 3 * usable(now) < target(now);
    }

    void add(long drawnAtMillis, int drawn) {
        if (drawn > 0) {
            tokens += drawn;
            goodUntilMillis = drawnAtMillis + GOOD_FOR_MILLIS;
        }
    }

    /** Whether the bucket has yet to hear what became of some tokens. */
    boolean isUnreported() {
        return tokens > 0 || spent > 0;
    }

    /** A bucket holds one second, so tokens older than that would have spilled from it, and are not given back. */
    int takeUnspent(long now) {
        int unspent = now < goodUntilMillis + 1000 ? tokens : 0;
        tokens = 0;
        return unspent;
    }

    int takeSpent() {
        int total = spent;
        spent = 0;
        return total;
    }

    private int target(long now) {
        return enabled && recentCalls.at(now) > BUSY_CALLS ? (int) recentUnits.at(now) : 0;
    }
}
