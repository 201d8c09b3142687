package io.esclusa.call;

/**
 * What the policies know of a request. It holds no message bodies, so a held call keeps none alive.
 *
 * @param resource the name of the queue that it addresses, or empty
 * @param cost its price in quota units
 * @param arrivedMillis on the loop's clock
 */
public record Call(
        Caller caller, Operation operation, String resource, int cost, Hangup hangup, long arrivedMillis, Work work) {
    /** SDKs give up at 35 s, so a line, a poll and a hold together end before that. */
    private static final long LONGEST_MILLIS = 33_000;

    /** When all waiting must be over, on the loop's clock. */
    public long deadlineMillis() {
        return arrivedMillis + LONGEST_MILLIS;
    }
}
