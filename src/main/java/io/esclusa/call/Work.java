package io.esclusa.call;

import org.jspecify.annotations.Nullable;

/** The load that a call puts on its instance, from its admission until it is answered or starts to wait by design. */
public final class Work {
    private final int bytes;
    private @Nullable Watcher watcher;
    private long waitedUntilMillis = Long.MIN_VALUE;

    /** Hears of the end, once. */
    public interface Watcher {
        /** {@code served} is false if a later gate refused the call, so that it took no real work. */
        void ended(boolean served);
    }

    /** The {@code bytes} are those of the messages that the call carries. */
    public Work(int bytes) {
        this.bytes = bytes;
    }

    public int bytes() {
        return bytes;
    }

    public void watch(Watcher newWatcher) {
        watcher = newWatcher;
    }

    /** Whatever makes an admitted call wait by design, as a long poll does, calls this first. */
    public void park() {
        waitedUntilMillis = Long.MAX_VALUE;
        finish();
    }

    /** It has waited by design, as in a line, until this time on the loop's clock. Its latency starts there. */
    public void waitedUntil(long millis) {
        waitedUntilMillis = millis;
    }

    public long waitedUntilMillis() {
        return waitedUntilMillis;
    }

    public void finish() {
        end(true);
    }

    public void abandon() {
        end(false);
    }

    private void end(boolean served) {
        Watcher watching = watcher;
        if (watching != null) {
            watcher = null;
            watching.ended(served);
        }
    }
}
