package io.esclusa.call;

import io.esclusa.throttle.Policy;
import org.jspecify.annotations.Nullable;

/** Hears, on the loop, what becomes of each call. */
public interface Witness {
    /** It has passed every gate, and its command is about to run. */
    default void admitted(Call call) {}

    /** For a held 429 this is before the hold, and the failure is the overrun. */
    void ended(Call call, @Nullable Throwable failure);

    /** Its 429 is being held for so long, which may be no time at all. */
    default void held(Call call, Policy policy, int millis) {}
}
