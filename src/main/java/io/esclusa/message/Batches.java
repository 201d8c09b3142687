package io.esclusa.message;

import io.esclusa.error.Range;

/** The bounds of batch calls. */
public final class Batches {
    public static final int MAX_SIZE = 16;
    public static final Range MESSAGES = new Range("The number of messages in a batch", 1, MAX_SIZE, "");
    public static final Range BODY_BYTES = new Range("The total size of a batch's bodies", 0, 65_536, "bytes");
    public static final Range RECEIPTS = new Range("The number of receipt handles in a batch", 1, MAX_SIZE, "");
    public static final Range WANTED = new Range("numOfMessages (maxMessages)", 1, MAX_SIZE, "");

    private Batches() {}
}
