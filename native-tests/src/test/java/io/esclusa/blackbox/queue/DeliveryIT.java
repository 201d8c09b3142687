package io.esclusa.blackbox.queue;

import static io.esclusa.blackbox.client.Xml.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Xml;
import io.esclusa.blackbox.harness.WithQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeliveryIT extends WithQueue {
    @Test
    void higherPrioritiesComeFirst() {
        mns.send(QUEUE, "low", tag("Priority", 16));
        mns.send(QUEUE, "usual");
        mns.send(QUEUE, "high", tag("Priority", 1));

        assertThat(Stream.generate(() -> mns.take(QUEUE).text("MessageBody")).limit(3))
                .containsExactly("high", "usual", "low");
    }

    @Test
    void aMessagesDelayOverridesTheQueues() {
        mns.createQueue("slow", tag("DelaySeconds", 600));
        mns.send("slow", "later");
        mns.send("slow", "now", tag("DelaySeconds", 0));

        assertThat(mns.take("slow").text("MessageBody")).isEqualTo("now");
        mns.receive("slow", 0).expectError(404, "MessageNotExist");
        assertThat(mns.counts("slow")).isEqualTo(new MnsClient.Counts(0, 1, 1));
    }

    @Test
    void aVisibilityTimeoutOfZeroHandsAMessageBackAtOnce() {
        mns.send(QUEUE, "job");

        mns.changeVisibility(QUEUE, mns.take(QUEUE).text("ReceiptHandle"), 0).expect(200);

        assertThat(b.mns(account).receive(QUEUE, 0).expect(200).xml().number("DequeueCount"))
                .isEqualTo(2);
    }

    @Test
    void theFirstReceiptOfARedeliveredMessageDeletesNothing() {
        mns.send(QUEUE, "job");
        Xml first = mns.take(QUEUE);
        mns.changeVisibility(QUEUE, first.text("ReceiptHandle"), 1).expect(200);
        Xml second = b.mns(account).take(QUEUE);

        mns.delete(QUEUE, first.text("ReceiptHandle")).expectError(404, "MessageNotExist");
        mns.changeVisibility(QUEUE, first.text("ReceiptHandle"), 0).expectError(404, "MessageNotExist");

        assertThat(second.text("FirstDequeueTime")).isEqualTo(first.text("FirstDequeueTime"));
        mns.delete(QUEUE, second.text("ReceiptHandle")).expect(204);
        mns.delete(QUEUE, second.text("ReceiptHandle")).expectError(404, "MessageNotExist");
    }

    @Test
    void aMessageThatLapsesTooOftenMovesToTheDeadLetterQueue() {
        mns.createQueue("jobs", tag("VisibilityTimeout", 1), deadLettersTo(QUEUE));
        String id = mns.send("jobs", "poison").text("MessageId");
        assertThat(mns.take("jobs").number("DequeueCount")).isEqualTo(1);
        assertThat(mns.take("jobs").number("DequeueCount")).isEqualTo(2);

        mns.receive("jobs", 2).expectError(404, "MessageNotExist");

        Xml dead = b.mns(account).take(QUEUE);
        assertThat(dead.text("MessageBody")).isEqualTo("poison");
        assertThat(dead.child("SystemProperties").children())
                .map(property -> property.text("Name") + "=" + property.text("Value"))
                .contains("DLQOriginMessageId=" + id);
        assertThat(mns.counts("jobs")).isEqualTo(MnsClient.Counts.NONE);
    }

    @Test
    void aQueueCannotBeItsOwnDeadLetterQueue() {
        mns.call("PUT", QUEUE_PATH + "?metaoverride=true", tag("Queue", deadLettersTo(QUEUE)))
                .expectError(400, "InvalidArgument", "DeadLetterTargetQueue");
    }

    @Test
    void anInstanceObeysAttributesThatWereChangedThroughAnother() {
        b.mns(account).send(QUEUE, "x".repeat(2000));

        mns.call("PUT", QUEUE_PATH + "?metaoverride=true", tag("Queue", tag("MaximumMessageSize", 1024)))
                .expect(204);

        b.endpoint().send(mns.sendRequest(QUEUE, "x".repeat(2000))).expectError(400, "InvalidArgument", "1024");
    }

    private static String deadLettersTo(String queue) {
        return tag("DlqPolicy", tag("Enabled", "True"), tag("DeadLetterTargetQueue", queue), tag("MaxReceiveCount", 2));
    }
}
