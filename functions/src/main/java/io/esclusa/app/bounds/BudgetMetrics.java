package io.esclusa.app.bounds;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import java.util.function.Supplier;

/** How much of each part of the {@link Budget} is in use. */
final class BudgetMetrics {
    void register(@Observes StartupEvent started, MeterRegistry registry, CallMemory calls, Peers peers) {
        Budget budget = Budget.ofThisHeap();
        gauge(registry, "call_bytes", calls::takenBytes, budget.callBytes());
        gauge(registry, "transfer_bytes", peers::heldBytes, budget.transferBytes());
        gauge(registry, "connections", peers::connections, budget.connections());
    }

    private static void gauge(MeterRegistry registry, String part, Supplier<Number> used, long limit) {
        Gauge.builder("esclusa.budget.used", used)
                .description("What callers make this instance hold")
                .tag("of", part)
                .register(registry);
        Gauge.builder("esclusa.budget.limit", () -> limit)
                .description("How much of it the heap allows")
                .tag("of", part)
                .register(registry);
    }
}
