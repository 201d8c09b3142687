package io.esclusa.app.mns;

import io.esclusa.app.http.Exchange;
import io.esclusa.app.mns.xml.XmlWriter;
import io.esclusa.command.OpenService;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** The MNS call that activates the cloud service. */
@Path("/commonbuy/openservice")
public class OpenServiceResource {
    @POST
    public Uni<Response> open(RoutingContext routing) {
        return Exchange.of(routing)
                .respond(
                        new OpenService(),
                        orderId -> new XmlWriter("OpenService")
                                .text("OrderId", orderId)
                                .reply(200));
    }
}
