package io.esclusa.store;

import static io.esclusa.error.ErrorCode.MESSAGE_NOT_EXIST;
import static io.esclusa.rig.Futures.refused;
import static io.esclusa.rig.TestQueue.bodies;
import static io.esclusa.rig.TestQueue.draft;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.BatchDeleteMessage;
import io.esclusa.command.BatchSendMessage;
import io.esclusa.command.SendMessage;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Delivery;
import io.esclusa.message.Draft;
import io.esclusa.message.FailedDelete;
import io.esclusa.message.Lease;
import io.esclusa.message.Message;
import io.esclusa.message.Property;
import io.esclusa.message.SendOutcome;
import io.esclusa.queue.MessageCounts;
import io.esclusa.rig.Attributes;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.TestQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MessageLifeTest {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Client client = cluster.start().account("acme");
    private final TestQueue queue = client.queue("orders");

    @Test
    void aMessageComesBackAsItWasSent() {
        String body = "  déjà vu \uD83D\uDE80\r\n]]>";
        List<Property> user =
                List.of(new Property("n", "1.5", Property.Type.NUMBER), new Property("s", "é", Property.Type.STRING));
        List<Property> system = List.of(new Property("traceparent", "00-ab", Property.Type.STRING));
        SendOutcome.Sent sent = queue.send(new Draft(body, null, 3, user, system, null));
        cluster.advance(250);

        Delivery delivery = queue.receiveOne();

        long start = Cluster.START_MILLIS;
        assertThat(delivery.message())
                .isEqualTo(new Message(sent.messageId(), sent.bodyMd5(), body, start, start + 250, 1, 3, user, system));
        assertThat(delivery.lease().nextVisibleTime()).isEqualTo(start + 30_250);
        assertThat(sent.messageId()).matches("[0-9A-F]{32}");
        assertThat(queue.send("hello").bodyMd5()).isEqualTo("5D41402ABC4B2A76B9719D911017C592");
    }

    @Test
    void aReceiptWorksUntilTheVisibilityTimeoutAndNotAtIt() {
        queue.fill(2);
        List<Delivery> both = queue.receive(2);

        cluster.advance(29_999);
        assertThat(queue.receive(1)).isEmpty();
        queue.delete(both.get(0));
        cluster.advance(1);

        refused(MESSAGE_NOT_EXIST, () -> queue.delete(both.get(1)));
        assertThat(bodies(queue.receive(16))).containsExactly("1");
    }

    @Test
    void theFirstReceiptCannotDeleteTheSecondDelivery() {
        queue.send("job");
        Delivery first = queue.receiveOne();
        cluster.advance(30_000);
        Delivery second = queue.receiveOne();

        refused(MESSAGE_NOT_EXIST, () -> queue.delete(first));

        assertThat(second.message().dequeueCount()).isEqualTo(2);
        assertThat(second.message().firstDequeueTime())
                .isEqualTo(first.message().firstDequeueTime());
        queue.delete(second);
        refused(MESSAGE_NOT_EXIST, () -> queue.delete(second));
    }

    @Test
    void aMaskWithHolesNeverBringsBackADeletedMessage() {
        queue.fill(8);
        List<Delivery> all = queue.receive(8);
        queue.deleteAll(List.of(all.get(0), all.get(2), all.get(3), all.get(6)));
        cluster.advance(30_000);

        assertThat(bodies(queue.receive(3))).containsExactly("1", "4", "5");
        assertThat(bodies(queue.receive(3))).containsExactly("7");
    }

    @Test
    void aLapsedMessageGoesAheadOfTheBacklogButNotOfAHigherPriority() {
        queue.send("lapses");
        queue.receiveOne();
        queue.fill(100);
        cluster.advance(30_000);
        queue.send(draft("urgent", 0, 1));

        assertThat(bodies(queue.receive(2))).containsExactly("urgent", "lapses");
    }

    @Test
    void aMessageDelayOverridesTheQueueDelay() {
        queue.change(Attributes.defaults().delay(10));
        queue.send("queue delay");
        queue.send(draft("own delay", 5, 8));
        queue.send(draft("no delay", 0, 8));

        assertThat(queue.counts()).isEqualTo(new MessageCounts(1, 0, 2));
        cluster.advance(4_999);
        assertThat(bodies(queue.receive(16))).containsExactly("no delay");
        cluster.advance(1);
        assertThat(bodies(queue.receive(16))).containsExactly("own delay");
        cluster.advance(5_000);
        assertThat(bodies(queue.receive(16))).containsExactly("queue delay");
    }

    @Test
    void aDelayedMessageCanBeReleasedOrDeletedByTheReceiptOfItsSend() {
        queue.change(Attributes.defaults().delay(172_800).retention(169_200));
        SendOutcome.Sent committed = queue.send("commit");
        SendOutcome.Sent rolledBack = queue.send("roll back");

        queue.changeVisibility(committed.receiptHandle(), 1);
        queue.delete(rolledBack.receiptHandle());
        cluster.advance(1000);

        assertThat(queue.counts()).isEqualTo(new MessageCounts(1, 0, 0));
        assertThat(queue.receiveOne().message().dequeueCount()).isEqualTo(1);
    }

    @Test
    void changingVisibilityMovesOneMessageAndKeepsEveryHandleOfTheDeliveryValid() {
        queue.fill(2);
        Delivery first = queue.receive(2).get(0);

        Lease longer = queue.changeVisibility(first.lease().receiptHandle(), 100);
        cluster.advance(30_000);

        assertThat(longer.nextVisibleTime()).isEqualTo(Cluster.START_MILLIS + 100_000);
        assertThat(longer.receiptHandle())
                .isNotEqualTo(first.lease().receiptHandle())
                .matches("[A-Za-z0-9_-]{32}");
        assertThat(bodies(queue.receive(2))).containsExactly("1");
        queue.delete(first);
        refused(MESSAGE_NOT_EXIST, () -> queue.delete(longer.receiptHandle()));
    }

    @Test
    void aVisibilityTimeoutOfZeroHandsTheMessageBackAtOnce() {
        queue.send("job");

        queue.changeVisibility(queue.receiveOne().lease().receiptHandle(), 0);

        assertThat(queue.receiveOne().message().dequeueCount()).isEqualTo(2);
    }

    @Test
    void retentionEndsOnTimeWithoutMaintenance() {
        queue.change(Attributes.defaults().retention(60).visibility(600));
        queue.fill(2);
        Delivery inFlight = queue.receiveOne();

        cluster.advance(59_999);
        assertThat(queue.peek(16)).hasSize(1);
        cluster.advance(1);

        assertThat(queue.peek(16)).isEmpty();
        assertThat(queue.receive(16)).isEmpty();
        assertThat(queue.counts()).isEqualTo(MessageCounts.NONE);
        refused(MESSAGE_NOT_EXIST, () -> queue.delete(inFlight));
    }

    @Test
    void aBatchRejectsItsBadMessagesInPlaceAndStoresTheRest() {
        queue.change(Attributes.defaults().maximumSize(1024));
        List<Draft> drafts =
                List.of(Draft.of("x".repeat(1024)), draft("b", 0, 17), Draft.of("é".repeat(513)), Draft.of("d"));

        List<SendOutcome> outcomes = client.call(new BatchSendMessage(queue.name(), drafts));

        assertThat(outcomes)
                .extracting(outcome -> outcome instanceof SendOutcome.Rejected bad
                        ? bad.error().getMessage()
                        : "sent")
                .containsExactly(
                        "sent",
                        "Priority must be between 1 and 16, but is 17.",
                        "The size of MessageBody must be between 1 and 1024 bytes (MaximumMessageSize), but is 1026.",
                        "sent");
        assertThat(bodies(queue.receive(16))).containsExactly("x".repeat(1024), "d");
    }

    @Test
    void aBatchDeleteReportsEachBadHandleAndDeletesTheRest() {
        queue.fill(2);
        List<String> handles = TestQueue.handles(queue.receive(2));

        List<FailedDelete> failed = client.call(new BatchDeleteMessage(
                queue.name(), List.of(handles.get(0), handles.get(0), "nonsense", handles.get(1))));

        assertThat(failed).extracting(FailedDelete::receiptHandle).containsExactly(handles.get(0), "nonsense");
        assertThat(failed)
                .extracting(failure -> failure.error().code())
                .containsExactly(MESSAGE_NOT_EXIST, ErrorCode.RECEIPT_HANDLE_ERROR);
        assertThat(queue.counts()).isEqualTo(MessageCounts.NONE);
    }

    @Test
    void aHandleWithAnyCharacterChangedDeletesNothing() {
        queue.fill(16);
        String handle = queue.receive(16).get(0).lease().receiptHandle();

        for (int i = 0; i < handle.length(); i++) {
            String forged = handle.substring(0, i) + (handle.charAt(i) == 'A' ? 'B' : 'A') + handle.substring(i + 1);
            refused(MESSAGE_NOT_EXIST, () -> queue.delete(forged));
        }

        assertThat(queue.counts().inactive()).isEqualTo(16);
    }

    @Test
    void messagesOfTheLargestSizeFillSeveralBundles() {
        List<String> large = IntStream.range(0, 40)
                .mapToObj(i -> "%04d".formatted(i).repeat(16_384))
                .toList();
        cluster.together(() -> large.forEach(body -> client.start(new SendMessage(queue.name(), Draft.of(body)))));
        cluster.settle();

        List<String> received = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            received.addAll(bodies(queue.receive(16)));
        }

        assertThat(received.equals(large)).isTrue();
    }
}
