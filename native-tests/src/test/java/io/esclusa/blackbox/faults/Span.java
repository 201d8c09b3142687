package io.esclusa.blackbox.faults;

import java.util.concurrent.TimeUnit;

/** A stretch of time on this JVM's steady clock. */
record Span(long fromMillis, long untilMillis) {
    static long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    static Span since(long fromMillis) {
        return new Span(fromMillis, now() + 1);
    }
}
