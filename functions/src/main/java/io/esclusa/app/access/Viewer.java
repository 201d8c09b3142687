package io.esclusa.app.access;

import io.esclusa.Engine;
import io.esclusa.app.http.Exchange;
import io.esclusa.operator.Overview;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import jakarta.inject.Singleton;

/** Whoever makes the current request to the operator's API. An account's reads stay off the operator's connection. */
@Singleton
public final class Viewer {
    private final CurrentVertxRequest current;
    private final Engine engine;

    Viewer(CurrentVertxRequest current, Engine engine) {
        this.current = current;
        this.engine = engine;
    }

    public Overview overview() {
        return Doorkeeper.presentsKey(Exchange.of(current.getCurrent()))
                ? engine.tenantsOverview()
                : engine.operatorsOverview();
    }
}
