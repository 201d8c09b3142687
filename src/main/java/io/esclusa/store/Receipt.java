package io.esclusa.store;

/**
 * Names one delivery of one message. It is valid while a part holds that slot at that dequeue count (0 for a delayed
 * message) and is not yet visible.
 *
 * @param renewals only makes the handle differ after a change of visibility; every handle of a delivery stays valid
 */
public record Receipt(long payloadId, int slot, int dequeueCount, int renewals) {

    public long mask() {
        return 1L << slot;
    }

    Receipt renewed() {
        return new Receipt(payloadId, slot, dequeueCount, renewals + 1);
    }
}
