package io.esclusa.receive;

import java.util.HashMap;
import java.util.Map;

/** Bounds the calls that wait in one way on this instance, and keeps half the seats from any one account. */
public final class Seats {
    private final int capacity;
    private final Map<Long, Integer> byAccount = new HashMap<>();
    private int taken;
    private boolean closed;

    public Seats(int capacity) {
        this.capacity = capacity;
    }

    boolean take(long accountId) {
        return take(accountId, 1);
    }

    /** Succeeds while one seat is free, so a large call is not kept out by small ones. */
    public boolean take(long accountId, int seats) {
        if (closed || taken >= capacity || 2 * byAccount.getOrDefault(accountId, 0) >= capacity) {
            return false;
        }
        taken += seats;
        byAccount.merge(accountId, seats, Integer::sum);
        return true;
    }

    void free(long accountId) {
        free(accountId, 1);
    }

    public void free(long accountId, int seats) {
        taken -= seats;
        byAccount.computeIfPresent(accountId, (id, count) -> count == seats ? null : count - seats);
    }

    int taken() {
        return taken;
    }

    /** From now on nobody waits. */
    public void close() {
        closed = true;
    }

    public boolean closed() {
        return closed;
    }
}
