package io.esclusa.blackbox.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.aliyun.mns.client.CloudPullTopic;
import com.aliyun.mns.client.CloudQueue;
import com.aliyun.mns.client.CloudTopic;
import com.aliyun.mns.client.MNSClient;
import com.aliyun.mns.common.ServiceException;
import com.aliyun.mns.model.Base64TopicMessage;
import com.aliyun.mns.model.Message;
import com.aliyun.mns.model.MessagePropertyValue;
import com.aliyun.mns.model.PagingListResult;
import com.aliyun.mns.model.QueueMeta;
import com.aliyun.mns.model.RawTopicMessage;
import com.aliyun.mns.model.SubscriptionMeta;
import com.aliyun.mns.model.TopicMessage;
import com.aliyun.mns.model.TopicMeta;
import java.util.List;
import java.util.Map;
import java.util.Vector;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Every topic operation of the Java SDK, in calls that releases 1.4.0 and 2.0.0 both have. */
public record JavaSdkTopicScenario(MNSClient client, String url) implements AutoCloseable {
    @Step
    public void aTopicIsCreatedChangedAndDeleted() throws Exception {
        CloudTopic topic = client.createTopic(topic("news"));
        assertThat(topic.create(topic("news"))).isEqualTo(url + "/topics/news");

        TopicMeta change = topic("news");
        change.setMaxMessageSize(2048L);
        change.setLoggingEnabled(true);
        topic.setAttribute(change);

        TopicMeta found = topic.getAttribute();
        assertThat(List.of(found.getMaxMessageSize(), found.getMessageRetentionPeriod(), found.getMessageCount()))
                .containsExactly(2048L, 86_400L, 0L);
        assertThat(found.isLoggingEnabled()).isTrue();
        assertThat(errorOf(() -> client.createTopic(topic("news")))).isEqualTo("TopicAlreadyExist");

        topic.delete();
        assertThat(errorOf(topic::getAttribute)).isEqualTo("TopicNotExist");
    }

    @Step
    public void topicsAreListedInPages() throws Exception {
        for (String name : List.of("a-1", "a-2", "a-3", "b-1")) {
            client.createTopic(topic(name));
        }

        PagingListResult<TopicMeta> first = client.listTopic("a-", "", 2);

        assertThat(first.getResult()).extracting(TopicMeta::getTopicName).containsExactly("a-1", "a-2");
        assertThat(client.listTopicURL("a-", first.getMarker(), 2).getResult()).containsExactly(url + "/topics/a-3");
    }

    @Step
    public void aSubscriptionIsMadeChangedListedAndRemoved() throws Exception {
        CloudTopic topic = client.createTopic(topic("news"));
        queue("orders");
        SubscriptionMeta wanted = subscription("s", topic.generateQueueEndpoint("orders"));
        assertThat(topic.subscribe(wanted)).isEqualTo(url + "/topics/news/subscriptions/s");

        SubscriptionMeta change = subscription("s", null);
        change.setNotifyStrategy(SubscriptionMeta.NotifyStrategy.EXPONENTIAL_DECAY_RETRY);
        topic.setSubscriptionAttr(change);

        SubscriptionMeta found = topic.getSubscriptionAttr("s");
        assertThat(found.getEndpoint()).isEqualTo(wanted.getEndpoint());
        assertThat(found.getNotifyStrategy()).isEqualTo(change.getNotifyStrategy());
        assertThat(errorOf(() -> topic.subscribe(wanted))).isEqualTo("SubscriptionAlreadyExist");
        assertThat(topic.listSubscriptions("", "", 10).getResult())
                .extracting(SubscriptionMeta::getTopicName)
                .containsExactly("news");
        assertThat(topic.listSubscriptionUrls("s", "", 10).getResult())
                .containsExactly(url + "/topics/news/subscriptions/s");

        topic.unsubscribe("s");
        assertThat(errorOf(() -> topic.getSubscriptionAttr("s"))).isEqualTo("SubscriptionNotExist");
    }

    @Step
    public void aTaggedMessageReachesTheSubscribedQueueWithItsProperties() throws Exception {
        CloudTopic topic = client.createTopic(topic("news"));
        CloudQueue queue = queue("orders");
        SubscriptionMeta red = subscription("s", topic.generateQueueEndpoint("orders"));
        red.setFilterTag("red");
        red.setNotifyContentFormat(SubscriptionMeta.NotifyContentFormat.JSON);
        topic.subscribe(red);

        TopicMessage message = new RawTopicMessage();
        message.setMessageBody("skipped");
        topic.publishMessage(message);
        message.setMessageBody("hello");
        message.setMessageTag("red");
        message.setUserProperties(Map.of("n", new MessagePropertyValue(7)));
        TopicMessage sent = topic.publishMessage(message);

        Message received = queue.popMessage();
        assertThat(received.getMessageBodyAsRawString())
                .contains("\"Message\":\"hello\"", sent.getMessageId(), sent.getMessageBodyMD5());
        assertThat(received.getUserProperties().get("n").getStringValueByType()).isEqualTo("7");
        assertThat(queue.popMessage()).isNull();
    }

    @Step
    @SuppressWarnings("JdkObsolete") // The SDK asks for a Vector.
    public void aPullTopicBroadcastsToItsQueues() throws Exception {
        CloudPullTopic topic =
                client.createPullTopic(topic("news"), new Vector<>(List.of("one", "two")), true, new QueueMeta());
        TopicMessage message = new Base64TopicMessage();
        message.setMessageBody("hello");

        topic.publishMessage(message);

        for (String queue : List.of("one", "two")) {
            assertThat(client.getQueueRef(queue).popMessage().getMessageBodyAsString())
                    .isEqualTo("hello");
        }
    }

    @Step
    public void mailAndSmsEndpointsAreRefused() throws Exception {
        CloudTopic topic = client.createTopic(topic("news"));

        for (String endpoint :
                List.of(topic.generateMailEndpoint("someone@example.test"), topic.generateSmsEndpoint())) {
            assertThat(errorOf(() -> topic.subscribe(subscription("s", endpoint))))
                    .isEqualTo("EndpointInvalid");
        }
    }

    @Override
    public void close() {
        client.close();
    }

    private CloudQueue queue(String name) {
        QueueMeta meta = new QueueMeta();
        meta.setQueueName(name);
        return client.createQueue(meta);
    }

    private static TopicMeta topic(String name) {
        TopicMeta meta = new TopicMeta();
        meta.setTopicName(name);
        return meta;
    }

    private static SubscriptionMeta subscription(String name, String endpoint) {
        SubscriptionMeta meta = new SubscriptionMeta();
        meta.setSubscriptionName(name);
        meta.setEndpoint(endpoint);
        return meta;
    }

    private static String errorOf(ThrowingCallable call) {
        return catchThrowableOfType(ServiceException.class, call).getErrorCode();
    }
}
