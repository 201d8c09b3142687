package io.esclusa.app.metrics;

import io.esclusa.Engine;
import io.esclusa.flow.FlowRecorder;
import io.esclusa.flow.FlowRule;
import io.esclusa.flow.Subject;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Counts each rule's decisions on this instance, which is also how a dry run is read. */
@Singleton
class FlowMetrics implements FlowRecorder {
    /** A counter outlives its rule, so rules that come and go must not add series without end. */
    private static final int MAX_SERIES = 6000;

    private final MeterRegistry registry;
    private final Map<Series, Counter> counters = new HashMap<>();

    private record Series(String rule, Outcome outcome) {}

    FlowMetrics(MeterRegistry registry) {
        this.registry = registry;
    }

    void start(@Observes @Priority(Integer.MAX_VALUE) StartupEvent event, Engine engine) {
        engine.flow().recordTo(this);
    }

    @Override
    public void record(Subject subject, Outcome outcome, List<FlowRule> rules) {
        for (FlowRule rule : rules) {
            if (counters.size() > MAX_SERIES) {
                counters.values().forEach(registry::remove);
                counters.clear();
            }
            counters.computeIfAbsent(new Series(rule.name(), outcome), this::register)
                    .increment();
        }
    }

    private Counter register(Series series) {
        return Counter.builder("esclusa.flow.requests")
                .description("Requests that matched a flow rule")
                .tag("rule", series.rule())
                .tag("outcome", series.outcome().name().toLowerCase(Locale.ROOT))
                .register(registry);
    }
}
