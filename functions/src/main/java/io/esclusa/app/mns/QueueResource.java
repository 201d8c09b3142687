package io.esclusa.app.mns;

import io.esclusa.app.http.BaseUrl;
import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Reply;
import io.esclusa.app.mns.xml.XmlReader;
import io.esclusa.app.mns.xml.XmlWriter;
import io.esclusa.command.CreateQueue;
import io.esclusa.command.DeleteQueue;
import io.esclusa.command.GetQueueAttributes;
import io.esclusa.command.ListQueues;
import io.esclusa.command.SetQueueAttributes;
import io.esclusa.queue.QueueChanges;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.QueueStatus;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.function.BiConsumer;
import org.jboss.resteasy.reactive.RestPath;

/** The MNS calls that manage queues. */
@Path("/queues")
public class QueueResource {
    private final XmlReader xml;

    QueueResource(XmlReader xml) {
        this.xml = xml;
    }

    @GET
    public Uni<Response> list(RoutingContext routing) {
        Listing listing = Listing.of(routing.request().headers());
        String base = BaseUrl.of(routing.request());
        BiConsumer<XmlWriter, QueueStatus> entry = (out, status) -> {
            out.text("QueueURL", urlOf(base, status.queue().name()));
            if (listing.withAttributes()) {
                QueueXml.write(out, status);
            }
        };
        return Exchange.of(routing)
                .respond(
                        new ListQueues(listing.page(), listing.withAttributes()),
                        page -> Listing.reply("Queue", page, entry));
    }

    @PUT
    @Path("/{name}")
    public Uni<Response> createOrChange(@RestPath String name, RoutingContext routing) {
        Exchange exchange = Exchange.of(routing);
        QueueName queue = new QueueName(name);
        QueueChanges changes = QueueXml.changes(xml.readOptional(exchange.body(), "Queue"));
        if (exchange.query().flag("metaoverride")) {
            return exchange.respond(new SetQueueAttributes(queue, changes), changed -> Reply.noContent());
        }
        String url = urlOf(BaseUrl.of(routing.request()), queue);
        return exchange.respond(new CreateQueue(queue, changes), creation -> Reply.located(creation.created(), url));
    }

    @GET
    @Path("/{name}")
    public Uni<Response> get(@RestPath String name, RoutingContext routing) {
        return Exchange.of(routing)
                .respond(
                        new GetQueueAttributes(new QueueName(name)),
                        status -> QueueXml.write(new XmlWriter("Queue"), status).reply(200));
    }

    @DELETE
    @Path("/{name}")
    public Uni<Response> delete(@RestPath String name, RoutingContext routing) {
        return Exchange.of(routing).respond(new DeleteQueue(new QueueName(name)), done -> Reply.noContent());
    }

    private static String urlOf(String base, QueueName queue) {
        return base + "/queues/" + queue.value();
    }
}
