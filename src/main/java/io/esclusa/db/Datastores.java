package io.esclusa.db;

import io.esclusa.loop.Loop;
import java.util.List;

/**
 * How the pool is shared out, so that no kind of work can starve another.
 *
 * @param hot for work that callers share, of which only a few statements are ever in flight
 * @param side for work done per call, such as managing queues; it gets at most two of the tenants' connections
 * @param operator has one connection that tenants cannot take, so the operator's API answers during an overload
 * @param lengthy for the operator's rare transactions of thousands of statements, which must neither run out of time
 *     nor keep the operator's own connection busy
 */
public record Datastores(Datastore hot, Datastore side, Datastore operator, Datastore lengthy) {
    private static final int LENGTHY_TIMEOUT_SECONDS = 120;

    public static Datastores over(Backend backend, Loop loop) {
        Protection tenants = Protection.full(loop, Math.max(1, backend.poolSize() - 1));
        return new Datastores(
                new Datastore(backend, loop, List.of(tenants)),
                new Datastore(backend, loop, List.of(tenants, Protection.share(loop, 2))),
                new Datastore(backend, loop, List.of(Protection.full(loop, 1))),
                new Datastore(backend, loop, List.of(Protection.full(loop, 1, LENGTHY_TIMEOUT_SECONDS))));
    }

    public int inFlight() {
        return hot.inFlight() + side.inFlight() + operator.inFlight() + lengthy.inFlight();
    }
}
