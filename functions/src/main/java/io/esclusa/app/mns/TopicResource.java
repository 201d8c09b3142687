package io.esclusa.app.mns;

import io.esclusa.app.http.BaseUrl;
import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Reply;
import io.esclusa.app.mns.xml.XmlReader;
import io.esclusa.app.mns.xml.XmlWriter;
import io.esclusa.command.CreateTopic;
import io.esclusa.command.DeleteTopic;
import io.esclusa.command.GetTopicAttributes;
import io.esclusa.command.ListTopics;
import io.esclusa.command.PublishMessage;
import io.esclusa.command.SetTopicAttributes;
import io.esclusa.topic.TopicChanges;
import io.esclusa.topic.TopicName;
import io.esclusa.topic.TopicStatus;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.function.BiConsumer;
import org.jboss.resteasy.reactive.RestPath;

/** The MNS calls that manage topics and publish to them. */
@Path("/topics")
public class TopicResource {
    private final XmlReader xml;

    TopicResource(XmlReader xml) {
        this.xml = xml;
    }

    @GET
    public Uni<Response> list(RoutingContext routing) {
        Listing listing = Listing.of(routing.request().headers());
        String base = BaseUrl.of(routing.request());
        BiConsumer<XmlWriter, TopicStatus> entry = (out, status) -> {
            out.text("TopicURL", urlOf(base, status.topic().name()));
            if (listing.withAttributes()) {
                TopicXml.write(out, status);
            }
        };
        return Exchange.of(routing)
                .respond(
                        new ListTopics(listing.page(), listing.withAttributes()),
                        page -> Listing.reply("Topic", page, entry));
    }

    @PUT
    @Path("/{name}")
    public Uni<Response> createOrChange(@RestPath String name, RoutingContext routing) {
        Exchange exchange = Exchange.of(routing);
        TopicName topic = new TopicName(name);
        TopicChanges changes = TopicXml.topicChanges(xml.readOptional(exchange.body(), "Topic"));
        if (exchange.query().flag("metaoverride")) {
            return exchange.respond(new SetTopicAttributes(topic, changes), changed -> Reply.noContent());
        }
        String url = urlOf(BaseUrl.of(routing.request()), topic);
        return exchange.respond(new CreateTopic(topic, changes), made -> Reply.located(made.created(), url));
    }

    @GET
    @Path("/{name}")
    public Uni<Response> get(@RestPath String name, RoutingContext routing) {
        return Exchange.of(routing)
                .respond(
                        new GetTopicAttributes(new TopicName(name)),
                        status -> TopicXml.write(new XmlWriter("Topic"), status).reply(200));
    }

    @DELETE
    @Path("/{name}")
    public Uni<Response> delete(@RestPath String name, RoutingContext routing) {
        return Exchange.of(routing).respond(new DeleteTopic(new TopicName(name)), done -> Reply.noContent());
    }

    @POST
    @Path("/{name}/messages")
    public Uni<Response> publish(@RestPath String name, RoutingContext routing) {
        Exchange exchange = Exchange.of(routing);
        return exchange.respond(
                new PublishMessage(new TopicName(name), TopicXml.publication(xml.read(exchange.body()))),
                MessageReplies::sent);
    }

    static String urlOf(String base, TopicName topic) {
        return base + "/topics/" + topic.value();
    }
}
