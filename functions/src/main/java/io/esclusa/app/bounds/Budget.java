package io.esclusa.app.bounds;

/**
 * How the heap is shared out among the things that callers can make an instance hold. docs/limits.md has the figures.
 *
 * @param callBytes for requests that have arrived and are not answered yet
 * @param transferBytes for requests that are still arriving, and answers that clients have yet to read
 * @param connections more than {@code callBytes} has room for calls, so that one of them can always be closed
 */
public record Budget(long callBytes, long transferBytes, long connections) {
    /** A message may carry 50 properties of 4,096 characters besides its 64 KB. */
    public static final int MAX_BODY_BYTES = 1 << 20;

    /** The state of TLS makes a connection count as this many. */
    static final int TLS_WEIGHT = 4;

    private static final long PROGRAM_BYTES = 40L << 20;
    private static final long LEAST_SPARE_BYTES = 16L << 20;
    private static final int SPARE_BYTES_PER_CONNECTION = 16 << 10;

    static Budget ofThisHeap() {
        return of(Runtime.getRuntime().maxMemory());
    }

    static Budget of(long heapBytes) {
        long spareBytes = Math.max(LEAST_SPARE_BYTES, heapBytes - PROGRAM_BYTES);
        return new Budget(spareBytes / 2, spareBytes / 8, spareBytes / SPARE_BYTES_PER_CONNECTION);
    }
}
