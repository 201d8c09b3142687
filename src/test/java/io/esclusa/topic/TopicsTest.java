package io.esclusa.topic;

import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Futures.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.CreateTopic;
import io.esclusa.command.GetTopicAttributes;
import io.esclusa.command.ListQueues;
import io.esclusa.command.Maintain;
import io.esclusa.command.Unsubscribe;
import io.esclusa.error.ErrorCode;
import io.esclusa.operator.Operator;
import io.esclusa.page.PageRequest;
import io.esclusa.rig.Attributes;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.TestQueue;
import io.esclusa.rig.TestTopic;
import io.vertx.core.Future;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicsTest {
    private static final PageRequest ALL = PageRequest.of(null, null, null);
    private static final String URL = "http://subscriber.invalid/hook";

    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Instance instance = cluster.start(
            "topic.max-per-account=2",
            "topic.max-subscriptions=2",
            "topic.max-subscriptions-per-account=3",
            "queue.max-per-account=1");
    private final Client client = instance.account("shop");
    private final TestTopic topic = TestTopic.create(client, "news");

    @Test
    void creatingAgainIsNoErrorUnlessTheAttributesDiffer() {
        assertThat(client.call(new CreateTopic(topic.name(), new TopicChanges(65_536, false)))
                        .created())
                .isFalse();
        refused(
                ErrorCode.TOPIC_ALREADY_EXIST,
                () -> client.call(new CreateTopic(topic.name(), new TopicChanges(2048, null))));

        assertThat(topic.subscribe("s", URL, "a", null).created()).isTrue();
        assertThat(topic.subscribe("s", URL, "a", "xml").created()).isFalse();
        refused(ErrorCode.SUBSCRIPTION_ALREADY_EXIST, () -> topic.subscribe("s", URL, "b", null));
    }

    @Test
    void topicsAndSubscriptionsAreBounded() {
        TestTopic second = TestTopic.create(client, "second");
        refused(ErrorCode.TOPIC_NUM_EXCEEDED_LIMIT, () -> TestTopic.create(client, "third"));

        topic.subscribe("a", URL, null, null);
        topic.subscribe("b", URL, null, null);
        assertThat(refused(ErrorCode.SUBSCRIPTION_NUM_EXCEEDED_LIMIT, () -> topic.subscribe("c", URL, null, null)))
                .hasMessageContaining("A topic");
        second.subscribe("c", URL, null, null);
        assertThat(refused(ErrorCode.SUBSCRIPTION_NUM_EXCEEDED_LIMIT, () -> second.subscribe("d", URL, null, null)))
                .hasMessageContaining("An account");
    }

    @ParameterizedTest
    @CsvSource({
        "mail:directmail:someone@example.test, Mail and SMS",
        "SMS:directsms:anonymous, Mail and SMS",
        "ftp://subscriber.invalid/, http://",
        "http://user:secret@subscriber.invalid/, user name",
        "http://127.0.0.1:8080/, not a public address",
        "http://LOCALHOST/, not a public address",
        "http://[::ffff:127.0.0.1]/, not a public address",
        "acs:mns:0:127:queues/missing, does not exist"
    })
    void anEndpointThatCannotWorkIsRefusedWithItsCause(String endpoint, String cause) {
        assertThat(refused(ErrorCode.ENDPOINT_INVALID, () -> topic.subscribe("s", endpoint, null, null)))
                .hasMessageContaining(cause);
    }

    @Test
    void aQueueThatTakesSmallerMessagesThanTheTopicIsRefused() {
        client.queue("small", Attributes.defaults().maximumSize(1024));

        refused(ErrorCode.ENDPOINT_INVALID, () -> topic.subscribe("s", "queues/small", null, null));
    }

    @Test
    void anotherAccountReachesNeitherTheTopicNorItsOwnersQueues() {
        client.queue("orders");
        Client other = instance.account("other");

        refused(ErrorCode.TOPIC_NOT_EXIST, () -> other.call(topic.message("hello", null)));
        String arn = "acs:mns:esclusa:" + client.caller().accountId() + ":queues/orders";
        refused(
                ErrorCode.ENDPOINT_INVALID,
                () -> TestTopic.create(other, "news").subscribe("s", arn, null, null));
    }

    @Test
    void anOutboxIsNeitherListedNorCountedAndGoesWithItsSubscription() {
        topic.subscribe("s", URL, null, null);
        topic.publish("hello");
        client.queue("the-only-one");

        assertThat(client.call(new ListQueues(ALL, true)).entries()).hasSize(1);
        assertThat(topic.backlog()).isEqualTo(1);

        client.call(new Unsubscribe(topic.name(), new SubscriptionName("s")));
        client.call(new Maintain());

        assertThat(cluster.database().number("SELECT count(*) FROM queue")).isEqualTo(1);
        assertThat(cluster.database().number("SELECT count(*) FROM payload")).isZero();
    }

    @Test
    void definitionsChangeTogetherOrNotAtAllInTheCallersTransaction() {
        Operator operator = instance.engine().operator();
        long account = client.caller().accountId();
        TopicName name = new TopicName("planned");
        Function<String, Future<Subscription>> define = endpoint -> instance.engine()
                .datastores()
                .operator()
                .transaction(session -> operator.topics()
                        .put(session, account, name, TopicAttributes.DEFAULTS)
                        .chain(() -> operator.subscriptions()
                                .put(
                                        session,
                                        account,
                                        name,
                                        new SubscriptionName("s"),
                                        SubscriptionAttributes.defaults(Endpoint.parse(endpoint)))));

        refused(ErrorCode.ENDPOINT_INVALID, () -> await(define.apply("queues/orders")));
        refused(ErrorCode.TOPIC_NOT_EXIST, () -> client.call(new GetTopicAttributes(name)));

        Subscription first = await(define.apply(URL));
        assertThat(await(define.apply(URL))).isEqualTo(first);

        TestQueue orders = client.queue("orders");
        await(define.apply("queues/orders"));
        new TestTopic(client, name).publish("hello");
        assertThat(orders.receive(16)).hasSize(1);
        assertThat(cluster.database().number("SELECT count(outbox_of) FROM queue"))
                .isZero();
    }
}
