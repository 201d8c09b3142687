package io.esclusa.rig;

import io.esclusa.command.CreateTopic;
import io.esclusa.command.GetTopicAttributes;
import io.esclusa.command.PublishMessage;
import io.esclusa.command.Subscribe;
import io.esclusa.message.Draft;
import io.esclusa.message.SendOutcome;
import io.esclusa.topic.Made;
import io.esclusa.topic.Publication;
import io.esclusa.topic.Subscription;
import io.esclusa.topic.SubscriptionChanges;
import io.esclusa.topic.SubscriptionName;
import io.esclusa.topic.Tag;
import io.esclusa.topic.TopicChanges;
import io.esclusa.topic.TopicName;

/** One topic, as one client uses it. */
public record TestTopic(Client client, TopicName name) {
    public static TestTopic create(Client client, String name) {
        client.call(new CreateTopic(new TopicName(name), new TopicChanges(null, null)));
        return new TestTopic(client, new TopicName(name));
    }

    public TestTopic on(Instance other) {
        return new TestTopic(client.on(other), name);
    }

    public Made<Subscription> subscribe(String subscription, String endpoint, String tag, String format) {
        return subscribe(subscription, SubscriptionChanges.parse(endpoint, tag, null, format, null));
    }

    public Made<Subscription> subscribe(String subscription, SubscriptionChanges attributes) {
        return client.call(new Subscribe(name, new SubscriptionName(subscription), attributes.complete()));
    }

    /** Makes a queue, and a subscription of the same name that delivers to it. */
    public TestQueue subscribeQueue(String queue, String tag, String format) {
        TestQueue made = client.queue(queue);
        subscribe(queue, "queues/" + queue, tag, format);
        return made;
    }

    public PublishMessage message(String body, String tag) {
        return new PublishMessage(name, Publication.of(Draft.of(body), Tag.of(tag)));
    }

    public SendOutcome.Sent publish(String body) {
        return publish(body, null);
    }

    public SendOutcome.Sent publish(String body, String tag) {
        return client.call(message(body, tag));
    }

    public long backlog() {
        return client.call(new GetTopicAttributes(name)).messageCount();
    }
}
