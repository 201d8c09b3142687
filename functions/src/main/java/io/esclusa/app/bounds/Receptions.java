package io.esclusa.app.bounds;

import io.netty.bootstrap.ServerBootstrap;
import io.quarkus.arc.Unremovable;
import io.quarkus.vertx.http.runtime.VertxHttpConfig;
import io.vertx.core.http.HttpServerOptions;
import jakarta.inject.Singleton;

/** Gives each port its {@link Reception}. They all share one budget. */
@Singleton
@Unremovable
final class Receptions {
    private final Peers peers;
    private final VertxHttpConfig http;

    Receptions(Peers peers, VertxHttpConfig http) {
        this.peers = peers;
        this.http = http;
    }

    void openAt(ServerBootstrap port, boolean tls) {
        HttpServerOptions options = new HttpServerOptions()
                .setSsl(tls)
                .setMaxInitialLineLength(http.limits().maxInitialLineLength())
                .setMaxHeaderSize((int) http.limits().maxHeaderSize().asLongValue())
                .setMaxChunkSize((int) http.limits().maxChunkSize().asLongValue());
        port.handler(new Reception(peers, options));
    }
}
