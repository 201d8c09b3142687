package io.esclusa.loop;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.function.Supplier;

/**
 * The one thread on which an instance's state lives, with its clock and timers. Everything in the core runs here, and
 * so takes no locks, unless its documentation says that any thread may call it.
 */
public interface Loop {

    /** Monotonic nanoseconds. Wall time is the database's business: an instance's own may be wrong. */
    long nanos();

    default long millis() {
        return Math.floorDiv(nanos(), 1_000_000);
    }

    /** The processor time that the loop's thread has used. */
    long cpuNanos();

    /** Runs the task on the loop: at once if this is the loop's thread. Any thread may call this. */
    void execute(Runnable task);

    /** Runs the task after the work that is ready now, so that calls which arrived together can act together. */
    void defer(Runnable task);

    Timer schedule(long delayMillis, Runnable task);

    /** Starts the work on the loop. Any thread may call this. */
    default <T> Future<T> submit(Supplier<Future<T>> work) {
        Promise<T> result = Promise.promise();
        execute(() -> {
            try {
                work.get().onComplete(result);
            } catch (RuntimeException failure) {
                result.tryFail(failure);
            }
        });
        return result.future();
    }

    /** A task that has not run yet. */
    interface Timer {
        Timer NONE = () -> {};

        void cancel();
    }
}
