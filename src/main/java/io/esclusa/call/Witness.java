package io.esclusa.call;

import org.jspecify.annotations.Nullable;

/** Hears, on the loop, how each call ended. For a held 429 that is before the hold, and the failure is the overrun. */
public interface Witness {
    void ended(Call call, @Nullable Throwable failure);
}
