package io.esclusa.app.mns;

import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Reply;
import io.esclusa.app.mns.xml.XmlReader;
import io.esclusa.app.mns.xml.XmlWriter;
import io.esclusa.command.GetAccountAttributes;
import io.esclusa.command.SetAccountAttributes;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** The MNS calls on {@code /?accountmeta=true}. Its own path cannot be reached from outside. */
@Path(AccountResource.PATH)
public class AccountResource {
    static final String PATH = "/internal/mns-account";

    private final XmlReader xml;

    AccountResource(XmlReader xml) {
        this.xml = xml;
    }

    @GET
    public Uni<Response> get(RoutingContext routing) {
        return exchangeOf(routing)
                .respond(
                        new GetAccountAttributes(),
                        bucket -> new XmlWriter("Account")
                                .text("LoggingBucket", bucket)
                                .reply(200));
    }

    @PUT
    public Uni<Response> set(RoutingContext routing) {
        Exchange exchange = exchangeOf(routing);
        String bucket = xml.readOptional(exchange.body(), "Account").textOf("LoggingBucket");
        return exchange.respond(
                new SetAccountAttributes(bucket == null ? null : bucket.strip()), done -> Reply.noContent());
    }

    private static Exchange exchangeOf(RoutingContext routing) {
        Exchange exchange = Exchange.of(routing);
        if (!exchange.query().flag("accountmeta")) {
            throw new ApiException(ErrorCode.INVALID_REQUEST_URL, "The only call on / is /?accountmeta=true.");
        }
        return exchange;
    }
}
