package io.esclusa.app.launch;

import io.esclusa.install.OperatorToken;
import io.esclusa.install.Secrets;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Builds the core, which knows no CDI, and offers it to the adapters as beans. */
final class Wiring {
    @Singleton
    OperatorToken operatorToken() {
        return new OperatorToken(
                Launcher.current().environment().operatorToken().orElseGet(Secrets::generate));
    }

    void migrate(@Observes StartupEvent event) {
        Migrations.apply(Launcher.current().database(), BuildInfo.read().schemaDigest());
    }
}
