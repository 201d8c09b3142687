package io.esclusa.receive;

import java.util.HashMap;
import java.util.Map;

/** Bounds the polls that wait on this instance, and keeps half the seats from any one account. */
final class Seats {
    private final int capacity;
    private final Map<Long, Integer> byAccount = new HashMap<>();
    private int taken;
    private boolean closed;

    Seats(int capacity) {
        this.capacity = capacity;
    }

    boolean take(long accountId) {
        if (closed || taken >= capacity || 2 * byAccount.getOrDefault(accountId, 0) >= capacity) {
            return false;
        }
        taken++;
        byAccount.merge(accountId, 1, Integer::sum);
        return true;
    }

    void free(long accountId) {
        taken--;
        byAccount.computeIfPresent(accountId, (id, count) -> count == 1 ? null : count - 1);
    }

    int taken() {
        return taken;
    }

    /** From now on nobody waits. */
    void close() {
        closed = true;
    }

    boolean closed() {
        return closed;
    }
}
