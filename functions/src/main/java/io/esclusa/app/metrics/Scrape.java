package io.esclusa.app.metrics;

import io.esclusa.Engine;
import io.esclusa.error.ApiException;
import io.prometheus.client.Collector;
import io.prometheus.client.CollectorRegistry;
import io.vertx.core.Future;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Adds Esclusa's metrics to those of Quarkus. They are made when they are asked for, on a worker thread. */
final class Scrape extends Collector implements Collector.Describable {
    /** Half of the time that Prometheus allows by default. */
    private static final long PATIENCE_SECONDS = 5;

    private final Provider<Engine> engines;

    private Scrape(Provider<Engine> engines) {
        this.engines = engines;
    }

    /** Supplies the registry that Micrometer serves, which it asks for before there is an engine. */
    @Singleton
    static class Registries {
        @Produces
        @Singleton
        CollectorRegistry registry(Provider<Engine> engines) {
            CollectorRegistry registry = new CollectorRegistry(true);
            registry.register(new Scrape(engines));
            return registry;
        }
    }

    /** Without this, registering would run a scrape to learn the names. */
    @Override
    public List<MetricFamilySamples> describe() {
        return List.of();
    }

    /** An instance's own metrics matter most when the database is gone, so they are served without the rest. */
    @Override
    public List<MetricFamilySamples> collect() {
        Engine engine = engines.get();
        Families out = new Families();
        InstanceMetrics.addTo(out, await(engine.recorder().totals()), await(engine.waiting()));
        Optional<ClusterMetrics> cluster = await(ClusterMetrics.read(engine.operator())
                .timeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .map(Optional::of)
                .recover(failure -> failure instanceof ApiException || failure instanceof TimeoutException
                        ? Future.succeededFuture(Optional.empty())
                        : Future.failedFuture(failure)));
        out.gauge("database_up", "Whether the database answered this scrape in time")
                .add(cluster.isPresent() ? 1 : 0);
        cluster.ifPresent(metrics -> metrics.addTo(out));
        return out.all();
    }

    private static <T> T await(Future<T> result) {
        return result.toCompletionStage().toCompletableFuture().join();
    }
}
