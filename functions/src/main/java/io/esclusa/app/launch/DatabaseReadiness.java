package io.esclusa.app.launch;

import io.esclusa.Engine;
import io.smallrye.health.api.AsyncHealthCheck;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** An instance is ready while its database answers. Anyone may ask, so the answer gives no reason. */
@Readiness
@Singleton
final class DatabaseReadiness implements AsyncHealthCheck {
    private final Engine engine;

    DatabaseReadiness(Engine engine) {
        this.engine = engine;
    }

    @Override
    public Uni<HealthCheckResponse> call() {
        return Uni.createFrom()
                .completionStage(() -> engine.ping().map(true).otherwise(false).toCompletionStage())
                .map(up -> HealthCheckResponse.named("database").status(up).build());
    }
}
