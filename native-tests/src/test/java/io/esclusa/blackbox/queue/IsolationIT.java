package io.esclusa.blackbox.queue;

import static io.esclusa.blackbox.client.MnsClient.message;
import static io.esclusa.blackbox.client.Xml.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.WithQueue;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One account never sees or touches another's queue. */
class IsolationIT extends WithQueue {
    private final Account stranger = Cluster.shared().newAccount();
    private final MnsClient other = a.mns(stranger);
    private String handle;

    @BeforeEach
    void haveOneMessageInFlightAndOneWaiting() {
        mns.send(QUEUE, "mine");
        mns.send(QUEUE, "mine");
        handle = mns.take(QUEUE).text("ReceiptHandle");
        mns.changeVisibility(QUEUE, handle, 600).expect(200);
    }

    @AfterEach
    void theOwnersMessagesAreUntouched() {
        assertThat(mns.counts(QUEUE)).isEqualTo(new MnsClient.Counts(1, 1, 0));
        mns.delete(QUEUE, handle).expect(204);
    }

    @Test
    void theQueueDoesNotExistForAnotherAccount() {
        assertThat(other.call("GET", "/queues").expect(200).xml().children()).isEmpty();
        for (Reply reply : List.of(
                other.call("GET", QUEUE_PATH),
                other.call("PUT", QUEUE_PATH + "?metaoverride=true", tag("Queue", tag("DelaySeconds", 5))),
                other.call("POST", MESSAGES_PATH, message("theirs")),
                other.call("GET", MESSAGES_PATH + "?peekonly=true"),
                other.receive(QUEUE, 0),
                other.delete(QUEUE, handle),
                other.changeVisibility(QUEUE, handle, 0),
                a.functions(stranger).call("receive", Json.of("{'queue':'orders'}")),
                a.functions(stranger).delete(QUEUE, handle))) {
            reply.expectError(404, "QueueNotExist");
        }
        other.call("DELETE", QUEUE_PATH).expect(204);
    }

    @Test
    void aQueueOfTheSameNameSharesNeitherMessagesNorReceipts() {
        other.createQueue(QUEUE);
        other.receive(QUEUE, 0).expectError(404, "MessageNotExist");
        other.send(QUEUE, "theirs");
        assertThat(other.take(QUEUE).text("MessageBody")).isEqualTo("theirs");

        for (Reply reply : List.of(
                other.delete(QUEUE, handle),
                other.changeVisibility(QUEUE, handle, 0),
                a.functions(stranger).delete(QUEUE, handle))) {
            assertThat(reply.problem().code()).isIn("MessageNotExist", "ReceiptHandleError");
        }
        assertThat(other.counts(QUEUE).inactive()).isEqualTo(1);
        other.call("DELETE", QUEUE_PATH).expect(204);
    }

    @Test
    void deadLettersCannotBeSentToAnotherAccountsQueue() {
        String policy = tag("DlqPolicy", tag("DeadLetterTargetQueue", QUEUE), tag("MaxReceiveCount", 1));

        other.call("PUT", "/queues/jobs", tag("Queue", policy)).expectError(400, "InvalidArgument", "does not exist");
    }
}
