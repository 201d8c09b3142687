package io.esclusa.capacity;

import io.esclusa.call.Call;
import io.vertx.core.Promise;
import java.util.ArrayDeque;
import java.util.Deque;

/** One account's calls on this instance: how much is at work, and those that wait for their turn. */
final class Tenant {
    final long accountId;

    /** The quota that the operator set. */
    int weight;

    int slotsAtWork;
    long lastCallMillis;
    private final Deque<Turn> settling = new ArrayDeque<>();
    private final Deque<Turn> ordinary = new ArrayDeque<>();
    private int waitingSlots;

    /** A call in line. */
    record Turn(Call call, int slots, Promise<Void> admission) {}

    Tenant(long accountId, int weight) {
        this.accountId = accountId;
        this.weight = weight;
    }

    int waitingSlots() {
        return waitingSlots;
    }

    /** What stands before a new call. Deletes and visibility changes, at one slot each, go first. */
    int slotsAheadOf(Call call) {
        return call.operation().settles() ? settling.size() : waitingSlots;
    }

    void join(Turn turn) {
        (turn.call().operation().settles() ? settling : ordinary).add(turn);
        waitingSlots += turn.slots();
    }

    Turn takeNext() {
        return takeFrom(settling.isEmpty() ? ordinary : settling);
    }

    boolean hasOrdinary() {
        return !ordinary.isEmpty();
    }

    Turn takeOldestOrdinary() {
        return takeFrom(ordinary);
    }

    private Turn takeFrom(Deque<Turn> line) {
        Turn turn = line.remove();
        waitingSlots -= turn.slots();
        return turn;
    }
}
