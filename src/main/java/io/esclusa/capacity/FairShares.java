package io.esclusa.capacity;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Shares a window of slots among accounts by weight. An account below its share never waits. What the others leave
 * unused goes to whichever waiting account has the least at work for its weight.
 */
final class FairShares {
    /** However light an account is, it can have a few calls at work, and a burst of them in line. */
    private static final int MIN_SHARE_SLOTS = 4;

    private static final int MIN_LINE_SLOTS = 256;
    private static final long FORGET_AFTER_MILLIS = 10_000;

    private final int defaultWeight;
    private final Map<Long, Tenant> tenants = new HashMap<>();
    private final Set<Tenant> waiting = new LinkedHashSet<>();
    private long totalWeight;
    private int slotsAtWork;
    private int waitingSlots;
    private int unansweredCalls;

    FairShares(int defaultWeight) {
        this.defaultWeight = defaultWeight;
    }

    Tenant tenant(long accountId, long nowMillis) {
        Tenant tenant = tenants.get(accountId);
        if (tenant == null) {
            tenant = new Tenant(accountId, defaultWeight);
            tenants.put(accountId, tenant);
            totalWeight += defaultWeight;
        }
        tenant.lastCallMillis = nowMillis;
        return tenant;
    }

    boolean mayStartNow(Tenant tenant, int window) {
        return tenant.waitingSlots() == 0 && (slotsAtWork < window || isBelowShare(tenant, window));
    }

    void start(Tenant tenant, int slots) {
        tenant.slotsAtWork += slots;
        slotsAtWork += slots;
        unansweredCalls++;
    }

    void end(Tenant tenant, int slots) {
        tenant.slotsAtWork -= slots;
        slotsAtWork -= slots;
        unansweredCalls--;
    }

    void join(Tenant tenant, Tenant.Turn turn) {
        tenant.join(turn);
        waiting.add(tenant);
        waitingSlots += turn.slots();
        unansweredCalls++;
    }

    /** Whose turn it is, if anyone's. */
    @Nullable
    Tenant due(int window) {
        Tenant neediest = null;
        for (Tenant tenant : waiting) {
            if (isBelowShare(tenant, window)) {
                return tenant;
            }
            if (neediest == null
                    || (long) tenant.slotsAtWork * neediest.weight < (long) neediest.slotsAtWork * tenant.weight) {
                neediest = tenant;
            }
        }
        return slotsAtWork < window ? neediest : null;
    }

    Tenant.Turn takeNext(Tenant tenant) {
        return left(tenant, tenant.takeNext());
    }

    /** The account's part of the waiting that is tolerated. */
    int lineShare(Tenant tenant, int toleratedSlots) {
        long waitingWeight = waiting.contains(tenant) ? 0 : tenant.weight;
        for (Tenant other : waiting) {
            waitingWeight += other.weight;
        }
        return (int) Math.max(MIN_LINE_SLOTS, (long) toleratedSlots * tenant.weight / waitingWeight);
    }

    /** Cuts each line to its share. The oldest calls go, since their answers would come too late to be of use. */
    List<Tenant.Turn> cutLines(int toleratedSlots) {
        List<Tenant.Turn> cut = new ArrayList<>();
        for (Tenant tenant : List.copyOf(waiting)) {
            int share = lineShare(tenant, toleratedSlots);
            while (tenant.waitingSlots() > share && tenant.hasOrdinary()) {
                cut.add(left(tenant, tenant.takeOldestOrdinary()));
            }
        }
        return cut;
    }

    void weigh(long accountId, int weight) {
        Tenant tenant = tenants.get(accountId);
        if (tenant != null) {
            totalWeight += weight - tenant.weight;
            tenant.weight = weight;
        }
    }

    void forgetIdle(long nowMillis) {
        for (Iterator<Tenant> all = tenants.values().iterator(); all.hasNext(); ) {
            Tenant tenant = all.next();
            if (tenant.slotsAtWork + tenant.waitingSlots() == 0
                    && nowMillis - tenant.lastCallMillis > FORGET_AFTER_MILLIS) {
                totalWeight -= tenant.weight;
                all.remove();
            }
        }
    }

    /** Those that have called of late. */
    Set<Long> accounts() {
        return tenants.keySet();
    }

    int slotsAtWork() {
        return slotsAtWork;
    }

    int waitingSlots() {
        return waitingSlots;
    }

    int unansweredCalls() {
        return unansweredCalls;
    }

    private boolean isBelowShare(Tenant tenant, int window) {
        return tenant.slotsAtWork < MIN_SHARE_SLOTS || tenant.slotsAtWork * totalWeight < (long) window * tenant.weight;
    }

    private Tenant.Turn left(Tenant tenant, Tenant.Turn turn) {
        waitingSlots -= turn.slots();
        unansweredCalls--;
        if (tenant.waitingSlots() == 0) {
            waiting.remove(tenant);
        }
        return turn;
    }
}
