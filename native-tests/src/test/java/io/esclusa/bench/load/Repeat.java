package io.esclusa.bench.load;

import java.time.Duration;
import java.util.Collections;

/** One connection that makes the same request over and over. Each answer must have the status, and counts as one. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Repeat(byte[] request, int status) implements Conversation {

    public static Score run(int port, int connections, Repeat call, Duration time) {
        return Driver.run(Collections.nCopies(connections, new Driver.Line(port, call)), time);
    }

    @Override
    public byte[] next(boolean closing) {
        return closing ? null : request;
    }

    @Override
    public int answered(int answerStatus, String body) {
        if (answerStatus != status) {
            throw new IllegalStateException("Expected " + status + ", but got " + answerStatus + ": " + body);
        }
        return 1;
    }
}
