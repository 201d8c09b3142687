package io.esclusa.app.http;

import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Gives the failures of Quarkus REST, its own 404s and 405s included, the same replies as all others. */
public class RestFailures {
    @ServerExceptionMapper({Throwable.class, WebApplicationException.class})
    public Response toResponse(Throwable failure, RoutingContext routing) {
        Exchange exchange = Exchange.of(routing);
        return exchange.toResponse(exchange.refusal(failure));
    }
}
