package io.esclusa.call;

import io.vertx.core.Future;

/** One step of admission. */
public interface Gate {
    /** The answer of a gate that lets a call through at once. */
    Future<Void> OPEN = Future.succeededFuture();

    /** Succeeds when the call may go on. Fails with an {@code Overrun} for a held 429, or with the answer itself. */
    Future<Void> admit(Call call);
}
