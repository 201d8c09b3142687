package io.esclusa.blackbox.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.aliyun.mns.client.CloudQueue;
import com.aliyun.mns.client.MNSClient;
import com.aliyun.mns.client.TransactionQueue;
import com.aliyun.mns.common.BatchDeleteException;
import com.aliyun.mns.common.BatchSendException;
import com.aliyun.mns.common.ServiceException;
import com.aliyun.mns.model.AccountAttributes;
import com.aliyun.mns.model.Message;
import com.aliyun.mns.model.MessagePropertyValue;
import com.aliyun.mns.model.MessageSystemPropertyName;
import com.aliyun.mns.model.MessageSystemPropertyValue;
import com.aliyun.mns.model.PagingListResult;
import com.aliyun.mns.model.QueueMeta;
import com.aliyun.mns.model.SystemPropertyType;
import io.esclusa.blackbox.harness.Wait;
import java.lang.reflect.Method;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Every queue operation of the Java SDK, in calls that releases 1.4.0 and 2.0.0 both have. */
@SuppressWarnings("deprecation") // Users still call the counts and the transaction queue.
public record JavaSdkScenario(MNSClient client, String url) implements AutoCloseable {
    @Step
    public void aQueueIsCreatedChangedAndDeleted() throws Exception {
        QueueMeta wanted = named("orders");
        wanted.setVisibilityTimeout(45L);
        wanted.setMaxMessageSize(2048L);
        wanted.setMessageRetentionPeriod(3600L);
        CloudQueue queue = client.createQueue(wanted);
        assertThat(client.createQueue(wanted).getQueueURL()).isEqualTo(url + "/queues/orders");
        assertThat(catchThrowableOfType(ServiceException.class, () -> client.createQueue(named("orders")))
                        .getErrorCode())
                .isEqualTo("QueueAlreadyExist");

        QueueMeta change = named("orders");
        change.setDelaySeconds(7L);
        change.setPollingWaitSeconds(3);
        change.setLoggingEnabled(true);
        queue.setAttributes(change);

        QueueMeta found = queue.getAttributes();
        assertThat(List.of(
                        found.getVisibilityTimeout(),
                        found.getMaxMessageSize(),
                        found.getMessageRetentionPeriod(),
                        found.getDelaySeconds()))
                .containsExactly(45L, 2048L, 3600L, 7L);
        assertThat(found.getPollingWaitSeconds()).isEqualTo(3);
        assertThat(found.isLoggingEnabled()).isTrue();
        assertThat(found.getCreateTime()).isCloseTo(Instant.now(), Wait.LIMIT.toMillis());

        queue.delete();
        assertThat(queue.isQueueExist()).isFalse();
    }

    @Step
    public void queuesAreListedInPages() throws Exception {
        for (String name : List.of("job-2", "other", "job-1", "job-3")) {
            client.createQueue(named(name));
        }

        PagingListResult<QueueMeta> first = client.listQueue("job-", null, 2);
        PagingListResult<String> last = client.listQueueURL("job-", first.getMarker(), 2);

        assertThat(first.getResult()).extracting(QueueMeta::getQueueName).containsExactly("job-1", "job-2");
        assertThat(last.getResult()).containsExactly(url + "/queues/job-3");
        assertThat(last.getMarker()).isNullOrEmpty();
    }

    @Step
    public void aMessageIsSentPeekedReceivedExtendedAndDeleted() throws Exception {
        CloudQueue queue = client.createQueue(named("orders"));
        Message message = new Message();
        message.setMessageBodyAsRawString(" señal <🚢> & ]]>");
        message.setPriority(3);
        Message sent = queue.putMessage(message);
        assertThat(queue.peekMessage().getMessageId()).isEqualTo(sent.getMessageId());

        Message received = queue.popMessage(10);
        assertThat(received.getMessageBodyAsRawString()).isEqualTo(" señal <🚢> & ]]>");
        assertThat(received.getMessageBodyMD5()).isEqualTo(sent.getMessageBodyMD5());
        assertThat(received.getPriority()).isEqualTo(3);
        assertThat(received.getDequeueCount()).isEqualTo(1);

        Message extended = queue.changeMessageVisibility(received.getReceiptHandle(), 600);
        assertThat(extended.getNextVisibleTime()).isAfter(received.getNextVisibleTime());
        queue.deleteMessage(queue.changeMessageVisibilityTimeout(extended.getReceiptHandle(), 700));
        assertThat(queue.popMessage()).isNull();
        assertThat(queue.getAttributes().getInactiveMessages()).isZero();
    }

    @Step
    public void aBatchIsSentPeekedReceivedAndDeleted() throws Exception {
        CloudQueue queue = client.createQueue(named("orders"));
        List<String> bodies =
                IntStream.range(0, 16).mapToObj(i -> "message " + i).toList();
        assertThat(queue.batchPutMessage(bodies.stream().map(Message::new).toList()))
                .extracting(Message::getMessageId)
                .hasSize(16)
                .doesNotHaveDuplicates();
        assertThat(queue.batchPeekMessage(5)).hasSize(5);

        List<Message> received = queue.batchPopMessage(16, 10);
        assertThat(received).extracting(Message::getMessageBody).containsExactlyInAnyOrderElementsOf(bodies);

        queue.batchDeleteMessage(
                received.stream().map(Message::getReceiptHandle).toList());
        assertThat(queue.batchPopMessage(16)).isNull();
        assertThat(queue.getAttributes().getInactiveMessages()).isZero();
    }

    @Step
    public void theFailedEntriesOfABatchAreNamed() throws Exception {
        QueueMeta small = named("orders");
        small.setMaxMessageSize(1024L);
        CloudQueue queue = client.createQueue(small);

        BatchSendException send = catchThrowableOfType(
                BatchSendException.class,
                () -> queue.batchPutMessage(List.of(new Message("x".repeat(2000)), new Message("fits"))));
        assertThat(send.getMessages()).extracting(Message::isErrorMessage).containsExactly(true, false);

        String handle = queue.popMessage(10).getReceiptHandle();
        assertThatThrownBy(() -> queue.batchDeleteMessage(List.of("garbled", handle)))
                .cause()
                .isInstanceOfSatisfying(
                        BatchDeleteException.class,
                        delete -> assertThat(delete.getErrorMessages()).containsOnlyKeys("garbled"));
        assertThat(queue.getAttributes().getInactiveMessages()).isZero();
    }

    @Step
    public void propertiesOfEveryTypeComeBack() throws Exception {
        CloudQueue queue = client.createQueue(named("orders"));
        Message message = new Message("body");
        message.setUserProperties(Map.of(
                "text", new MessagePropertyValue("año & <día>"),
                "number", new MessagePropertyValue(1.5),
                "flag", new MessagePropertyValue(true),
                "bytes", new MessagePropertyValue("raw".getBytes(UTF_8))));
        message.putSystemProperty(
                MessageSystemPropertyName.BAGGAGE, new MessageSystemPropertyValue(SystemPropertyType.STRING, "k=v"));
        queue.putMessage(message);

        for (Message found : List.of(queue.peekMessage(), queue.popMessage(10))) {
            assertThat(found.getUserProperties()).usingRecursiveComparison().isEqualTo(message.getUserProperties());
            assertThat(found.getSystemProperty(MessageSystemPropertyName.BAGGAGE)
                            .getStringValueByType())
                    .isEqualTo("k=v");
        }
    }

    @Step
    public void aTransactionQueueCommitsAndRollsBack() throws Exception {
        TransactionQueue queue = client.createTransQueue(named("orders"));
        Message kept = queue.sendPrepareMessage(new Message("kept"));
        Message dropped = queue.sendPrepareMessage(new Message("dropped"));
        assertThat(queue.getInnerQueue().popMessage()).isNull();

        queue.rollbackMessage(dropped);
        queue.commitMessage(kept);

        assertThat(queue.getInnerQueue().popMessage(30).getMessageBody()).isEqualTo("kept");
        assertThat(queue.getInnerQueue().getAttributes().getDelayMessages()).isZero();
    }

    @Step
    public void accountAttributesAreKeptAndTheServiceIsOpen() throws Exception {
        AccountAttributes attributes = new AccountAttributes();
        attributes.setLoggingBucket("my-logs");

        inAnyLetterCase("setAccountAttributes").invoke(client, attributes);

        assertThat(((AccountAttributes) inAnyLetterCase("getAccountAttributes").invoke(client)).getLoggingBucket())
                .isEqualTo("my-logs");
        assertThat(client.openService().getOrderId()).isNotBlank();
    }

    @Step
    public void anErrorShowsItsCodeAndRequestId() {
        ServiceException error = catchThrowableOfType(
                ServiceException.class, () -> client.getQueueRef("missing").putMessage(new Message("lost")));

        assertThat(error.getErrorCode()).isEqualTo("QueueNotExist");
        assertThat(error.getRequestId()).matches("[0-9A-F]{24}");
    }

    @Override
    public void close() {
        client.close();
    }

    // Release 1.4.0 starts these names with a capital.
    private static Method inAnyLetterCase(String name) {
        return Arrays.stream(MNSClient.class.getMethods())
                .filter(method -> method.getName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow();
    }

    private static QueueMeta named(String name) {
        QueueMeta meta = new QueueMeta();
        meta.setQueueName(name);
        return meta;
    }
}
