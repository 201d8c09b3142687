package io.esclusa.call;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.loop.Loop;
import org.jspecify.annotations.Nullable;

/** Tells whatever a call is waiting in (a line, a poll, a hold) that its client has gone. */
public final class Hangup {
    private final Loop loop;
    private volatile boolean happened;
    private @Nullable Runnable listener;

    public Hangup(Loop loop) {
        this.loop = loop;
    }

    /** The failure of a call that was given up. Nobody reads it. */
    public static ApiException failure() {
        return new ApiException(ErrorCode.SERVICE_UNAVAILABLE, "The client closed the connection.");
    }

    /** The adapter calls this, from any thread, when the connection closes before the answer. */
    public void signal() {
        happened = true;
        loop.execute(() -> {
            Runnable waiting = listener;
            listener = null;
            if (waiting != null) {
                waiting.run();
            }
        });
    }

    public boolean happened() {
        return happened;
    }

    /** A call waits in one place at a time, so this replaces the earlier listener. Check {@link #happened} first. */
    public void listen(Runnable newListener) {
        listener = newListener;
    }
}
