package io.esclusa.bench.load;

/** What one connection says. */
public interface Conversation {
    /** The next request as it goes on the wire, or null to stop. Once {@code closing}, it only finishes what it began. */
    byte[] next(boolean closing);

    /** Returns how many units of work the answer completed. */
    int answered(int status, String body);
}
