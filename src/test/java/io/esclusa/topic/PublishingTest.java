package io.esclusa.topic;

import static io.esclusa.rig.Futures.refused;
import static io.esclusa.rig.TestQueue.bodies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esclusa.command.DeleteQueue;
import io.esclusa.command.DeleteTopic;
import io.esclusa.command.Maintain;
import io.esclusa.command.PublishMessage;
import io.esclusa.command.SetTopicAttributes;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Delivery;
import io.esclusa.message.Draft;
import io.esclusa.message.Message;
import io.esclusa.message.Property;
import io.esclusa.message.SendOutcome;
import io.esclusa.queue.MessageCounts;
import io.esclusa.quota.QuotaChange;
import io.esclusa.rig.Attributes;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Futures;
import io.esclusa.rig.TestQueue;
import io.esclusa.rig.TestTopic;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class PublishingTest {
    private static final String AWKWARD = "a<b&c>\"d\"\r\n]]> é 😀";

    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Client client = cluster.start().account("shop");
    private final TestTopic topic = TestTopic.create(client, "news");

    @Test
    void aFilterLetsThroughOnlyItsOwnTagAndNoFilterEverything() {
        TestQueue all = topic.subscribeQueue("all", null, "SIMPLIFIED");
        TestQueue red = topic.subscribeQueue("red", "red", "SIMPLIFIED");

        topic.publish("one", "red");
        topic.publish("two", "Red");
        topic.publish("three");

        assertThat(bodies(all.receive(16))).containsExactly("one", "two", "three");
        assertThat(bodies(red.receive(16))).containsExactly("one");
    }

    @Test
    void aNotificationCarriesTheBodyUnchangedWithTheTopicsIdAndDigest() throws Exception {
        TestQueue xml = topic.subscribeQueue("xml", null, "XML");
        TestQueue json = topic.subscribeQueue("json", null, "JSON");
        List<Property> properties = List.of(new Property("n", "7", Property.Type.NUMBER));

        SendOutcome.Sent sent = client.call(new PublishMessage(
                topic.name(),
                Publication.of(new Draft(AWKWARD, null, null, properties, List.of(), null), new Tag("t"))));

        Message asJson = json.receiveOne().message();
        assertThat(new JsonObject(asJson.body()).getMap())
                .containsEntry("Message", AWKWARD)
                .containsEntry("MessageId", sent.messageId())
                .containsEntry("MessageMD5", sent.bodyMd5())
                .containsEntry("MessageTag", "t")
                .containsEntry("SubscriptionName", "json")
                .allSatisfy((key, value) -> assertThat(value).isInstanceOf(String.class));
        assertThat(asJson.messageId()).isNotEqualTo(sent.messageId());
        assertThat(asJson.userProperties()).isEqualTo(properties);
        Document document = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(
                        new StringReader(xml.receiveOne().message().body())));
        assertThat(document.getElementsByTagName("Message").item(0).getTextContent())
                .isEqualTo(AWKWARD);
    }

    @Test
    void theLargestBodyArrivesAlthoughItsNotificationIsLargerThanAQueueTakes() {
        TestQueue xml = topic.subscribeQueue("xml", null, "XML");

        topic.publish("&".repeat(65_536));

        assertThat(xml.receiveOne().message().body()).contains("&amp;".repeat(65_536));
    }

    @Test
    void concurrentPublishesShareBundles() {
        TestQueue first = topic.subscribeQueue("first", null, "SIMPLIFIED");
        TestQueue second = topic.subscribeQueue("second", null, "JSON");
        List<Future<?>> calls = new ArrayList<>();

        cluster.together(() ->
                IntStream.range(0, 500).forEach(i -> calls.add(client.start(topic.message("m" + i, null)))));
        calls.forEach(Futures::await);

        assertThat(first.counts().active()).isEqualTo(500);
        assertThat(second.counts().active()).isEqualTo(500);
        assertThat(cluster.database().number("SELECT count(*) FROM payload")).isLessThan(50);
    }

    @Test
    void ifOneQueueCannotTakeTheMessageNoneDoes() {
        TestQueue first = topic.subscribeQueue("first", null, "SIMPLIFIED");
        topic.subscribeQueue("second", null, "SIMPLIFIED");
        long second = cluster.database().number("SELECT id FROM queue WHERE name = 'second'");
        cluster.database().execute("ALTER TABLE payload ADD CONSTRAINT broken CHECK (queue_id <> " + second + ")");
        try {
            assertThatThrownBy(() -> topic.publish("hello")).hasMessageContaining("broken");
        } finally {
            cluster.database().execute("ALTER TABLE payload DROP CONSTRAINT broken");
        }

        assertThat(first.counts().total()).isZero();
    }

    @Test
    void anInstanceObeysAtOnceWhatAnotherChanged() {
        TestTopic elsewhere = topic.on(cluster.start());
        elsewhere.publish("unheard");

        TestQueue late = topic.subscribeQueue("late", null, "SIMPLIFIED");
        elsewhere.publish("heard");
        client.call(new SetTopicAttributes(topic.name(), new TopicChanges(1024, null)));
        refused(ErrorCode.INVALID_ARGUMENT, () -> elsewhere.publish("x".repeat(1025)));
        client.call(new SetTopicAttributes(topic.name(), new TopicChanges(1025, null)));
        elsewhere.publish("x".repeat(1025));
        client.call(new DeleteTopic(topic.name()));
        refused(ErrorCode.TOPIC_NOT_EXIST, () -> elsewhere.publish("too late"));

        assertThat(bodies(late.receive(16))).containsExactly("heard", "x".repeat(1025));
    }

    @Test
    void aPublishWakesAWaitingPollAndKeepsTheQueuesDelay() {
        TestQueue prompt = topic.subscribeQueue("prompt", null, "SIMPLIFIED");
        TestQueue delayed = topic.subscribeQueue("delayed", null, "SIMPLIFIED");
        delayed.change(Attributes.defaults().delay(10));
        Future<List<Delivery>> poll = prompt.poll(30);
        cluster.settle();

        topic.publish("hello");

        assertThat(bodies(Futures.await(poll))).containsExactly("hello");
        assertThat(delayed.counts()).isEqualTo(new MessageCounts(0, 0, 1));
    }

    @Test
    void whatWaitsToBePushedCountsAsStoredBytes() {
        Futures.await(
                client.instance().engine().operator().quotas().put("shop", new QuotaChange(1000, 1.0, null, 1500L)));
        topic.subscribe("s", cluster.targets().server("subscriber").url(), null, null);
        topic.publish("x".repeat(2000));

        refused(ErrorCode.STORAGE_LIMIT_EXCEEDED, () -> topic.publish("one too many"));

        client.call(new Maintain());
        cluster.advance(1000);
        topic.publish("room again");
        assertThat(topic.backlog()).isEqualTo(1);
    }

    @Test
    void whileItsQueueIsGoneASubscriptionsMessagesAreDeadLetters() {
        TestQueue dead = client.queue("dead");
        TestQueue orders = client.queue("orders");
        topic.subscribe(
                "s",
                SubscriptionChanges.parse(
                        "queues/orders", null, null, "SIMPLIFIED", SubscriptionChanges.DeadLetters.of(true, "dead")));

        client.call(new DeleteQueue(orders.name()));
        topic.publish("lost its queue");
        client.queue("orders");
        topic.publish("found it");

        assertThat(bodies(dead.receive(16))).containsExactly("lost its queue");
        assertThat(bodies(orders.receive(16))).containsExactly("found it");
    }
}
