package io.esclusa.app.bounds;

import io.netty.bootstrap.ServerBootstrap;
import io.quarkus.arc.Arc;
import io.vertx.core.impl.VertxBuilder;
import io.vertx.core.impl.transports.JDKTransport;
import io.vertx.core.net.NetServerOptions;
import io.vertx.core.spi.VertxServiceProvider;

/**
 * Puts a {@link Reception} on each port before it opens. Quarkus shows an application no connection until a whole
 * head has come on it. Vert.x finds this class through META-INF/services.
 */
public final class BoundedTransport extends JDKTransport implements VertxServiceProvider {
    @Override
    public void init(VertxBuilder builder) {
        // Only the server's own Vert.x, and not one that a program with these classes makes for itself.
        if (Arc.container() != null) {
            builder.findTransport(this);
        }
    }

    @Override
    public void configure(NetServerOptions options, boolean domainSocket, ServerBootstrap bootstrap) {
        super.configure(options, domainSocket, bootstrap);
        Arc.container().instance(Receptions.class).get().openAt(bootstrap, options.isSsl());
    }
}
