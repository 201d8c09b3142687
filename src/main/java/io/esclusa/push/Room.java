package io.esclusa.push;

import io.esclusa.receive.Seats;

/**
 * Bounds the pushes that this instance has under way. A target's first push and its further ones draw on different
 * seats, so that slow targets, which hold many, cannot keep a healthy one from going on.
 */
final class Room {
    private final Seats first;
    private final Seats further;

    Room(int capacity) {
        first = new Seats(capacity);
        further = new Seats(capacity);
    }

    /** Takes seats for a target that holds {@code held}, and returns how many it got. */
    int take(long accountId, int held, int wanted) {
        int taken = 0;
        while (taken < wanted && seatsFor(held + taken).take(accountId, 1)) {
            taken++;
        }
        return taken;
    }

    void free(long accountId, int held, int count) {
        for (int i = 1; i <= count; i++) {
            seatsFor(held - i).free(accountId, 1);
        }
    }

    /** From now on nothing new is pushed. */
    void close() {
        first.close();
        further.close();
    }

    boolean closed() {
        return first.closed();
    }

    private Seats seatsFor(int alreadyHeld) {
        return alreadyHeld == 0 ? first : further;
    }
}
