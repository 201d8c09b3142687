package io.esclusa.push;

import io.esclusa.outbound.AddressGuard;
import io.esclusa.outbound.TargetUrl;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/** Carries a push to its target. It calls only addresses that the {@link AddressGuard} allows. */
public interface Transport {
    /**
     * Makes one attempt, and completes within the timeout, on any thread. It fails if there was no answer, with a
     * message that may be logged.
     */
    Future<Answer> send(TargetUrl url, int timeoutSeconds, Parcel parcel);

    /** The target's status, and the pause that it asked for, if any. */
    record Answer(int status, @Nullable Long retryAfterSeconds) {}
}
