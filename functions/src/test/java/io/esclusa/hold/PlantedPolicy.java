package io.esclusa.hold;

import io.esclusa.app.fn.PlantedAdapter;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;

/** Breaks every boundary of the core and of a policy, to show that the rules can fail. */
@Singleton
public record PlantedPolicy(HttpMethod method, PlantedAdapter adapter) {
    public long now() {
        return System.nanoTime();
    }
}
