package io.esclusa.app.mns;

import io.esclusa.app.http.BaseUrl;
import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Reply;
import io.esclusa.app.mns.xml.XmlReader;
import io.esclusa.app.mns.xml.XmlWriter;
import io.esclusa.command.GetSubscriptionAttributes;
import io.esclusa.command.ListSubscriptions;
import io.esclusa.command.SetSubscriptionAttributes;
import io.esclusa.command.Subscribe;
import io.esclusa.command.Unsubscribe;
import io.esclusa.topic.Subscription;
import io.esclusa.topic.SubscriptionChanges;
import io.esclusa.topic.SubscriptionName;
import io.esclusa.topic.TopicName;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.function.BiConsumer;
import org.jboss.resteasy.reactive.RestPath;

/** The MNS calls that manage subscriptions. */
@Path("/topics/{topic}/subscriptions")
public class SubscriptionResource {
    private final XmlReader xml;

    SubscriptionResource(XmlReader xml) {
        this.xml = xml;
    }

    @GET
    public Uni<Response> list(@RestPath String topic, RoutingContext routing) {
        Listing listing = Listing.of(routing.request().headers());
        String base = BaseUrl.of(routing.request());
        BiConsumer<XmlWriter, Subscription> entry = (out, subscription) -> {
            out.text("SubscriptionURL", urlOf(base, subscription.topic(), subscription.name()));
            if (listing.withAttributes()) {
                TopicXml.write(out, subscription);
            }
        };
        return Exchange.of(routing)
                .respond(
                        new ListSubscriptions(new TopicName(topic), listing.page()),
                        page -> Listing.reply("Subscription", page, entry));
    }

    @PUT
    @Path("/{name}")
    public Uni<Response> subscribeOrChange(@RestPath String topic, @RestPath String name, RoutingContext routing) {
        Exchange exchange = Exchange.of(routing);
        TopicName topicName = new TopicName(topic);
        SubscriptionName subscription = new SubscriptionName(name);
        SubscriptionChanges changes = TopicXml.subscriptionChanges(xml.readOptional(exchange.body(), "Subscription"));
        if (exchange.query().flag("metaoverride")) {
            return exchange.respond(
                    new SetSubscriptionAttributes(topicName, subscription, changes), changed -> Reply.noContent());
        }
        String url = urlOf(BaseUrl.of(routing.request()), topicName, subscription);
        return exchange.respond(
                new Subscribe(topicName, subscription, changes.complete()), made -> Reply.located(made.created(), url));
    }

    @GET
    @Path("/{name}")
    public Uni<Response> get(@RestPath String topic, @RestPath String name, RoutingContext routing) {
        return Exchange.of(routing)
                .respond(
                        new GetSubscriptionAttributes(new TopicName(topic), new SubscriptionName(name)),
                        found -> TopicXml.write(new XmlWriter("Subscription"), found)
                                .reply(200));
    }

    @DELETE
    @Path("/{name}")
    public Uni<Response> unsubscribe(@RestPath String topic, @RestPath String name, RoutingContext routing) {
        return Exchange.of(routing)
                .respond(new Unsubscribe(new TopicName(topic), new SubscriptionName(name)), done -> Reply.noContent());
    }

    private static String urlOf(String base, TopicName topic, SubscriptionName name) {
        return TopicResource.urlOf(base, topic) + "/subscriptions/" + name.value();
    }
}
