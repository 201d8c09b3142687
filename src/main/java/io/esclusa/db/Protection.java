package io.esclusa.db;

import io.esclusa.loop.Loop;
import io.smallrye.faulttolerance.api.TypedGuard;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import jakarta.enterprise.util.TypeLiteral;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** A SmallRye Fault Tolerance guard around database work. The work starts, and its result arrives, on the loop. */
final class Protection {
    private static final int TIMEOUT_SECONDS = 5;
    private static final int MAX_QUEUED = 8192;

    private final Loop loop;
    private final TypedGuard<CompletionStage<Void>> guard;

    private Protection(Loop loop, TypedGuard<CompletionStage<Void>> guard) {
        this.loop = loop;
        this.guard = guard;
    }

    /** Lets this much work run at once, and queues the rest. */
    static Protection share(Loop loop, int connections) {
        return new Protection(loop, limitedTo(connections).build());
    }

    /**
     * A share with a time limit and a circuit breaker. It retries only what the database says it rolled back: after a
     * timeout or a lost connection, a write may have been committed.
     */
    static Protection full(Loop loop, int connections) {
        return full(loop, connections, TIMEOUT_SECONDS);
    }

    static Protection full(Loop loop, int connections, int timeoutSeconds) {
        return new Protection(
                loop,
                limitedTo(connections)
                        .withTimeout()
                        .duration(timeoutSeconds, ChronoUnit.SECONDS)
                        .done()
                        .withCircuitBreaker()
                        .when(Failures::isOutage)
                        .requestVolumeThreshold(2)
                        .failureRatio(1)
                        .delay(500, ChronoUnit.MILLIS)
                        .done()
                        .withRetry()
                        .whenException(Failures::isCollision)
                        .maxRetries(3)
                        .jitter(0, ChronoUnit.MILLIS)
                        .done()
                        .build());
    }

    private static TypedGuard.Builder<CompletionStage<Void>> limitedTo(int connections) {
        return TypedGuard.create(new TypeLiteral<CompletionStage<Void>>() {})
                .withBulkhead()
                .limit(connections)
                .queueSize(MAX_QUEUED)
                .done();
    }

    <T> Future<T> around(Supplier<Future<T>> work) {
        Promise<T> result = Promise.promise();
        Promise<T> success = Promise.promise();
        guard.get(() -> loop.submit(work)
                        .onSuccess(success::tryComplete)
                        .<Void>mapEmpty()
                        .toCompletionStage())
                .whenComplete((done, failure) -> {
                    if (failure == null) {
                        loop.execute(() -> result.handle(success.future()));
                    } else {
                        // Deferred, or a queue of calls that all fail at once would unwind on one stack.
                        loop.defer(() -> result.fail(failure));
                    }
                });
        return result.future();
    }
}
