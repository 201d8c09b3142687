package io.esclusa.store;

import static io.esclusa.rig.Futures.refused;
import static io.esclusa.rig.TestQueue.bodies;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.DeleteQueue;
import io.esclusa.command.Maintain;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Delivery;
import io.esclusa.message.Message;
import io.esclusa.message.Property;
import io.esclusa.rig.Attributes;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.TestQueue;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DeadLetterTest {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Client client = cluster.start().account("acme");
    private final TestQueue dead = client.queue("dead", Attributes.defaults().retention(100));
    private final TestQueue queue = client.queue("orders", Attributes.defaults().deadLetters("dead", 2));

    @Test
    void aMessageMovesWhenItsCountWouldPassTheMaximum() {
        String id = queue.send(TestQueue.draft("poison", 0, 3)).messageId();
        queue.receiveOne();
        cluster.advance(30_000);
        assertThat(queue.receiveOne().message().dequeueCount()).isEqualTo(2);
        cluster.advance(30_000);

        assertThat(queue.receive(1)).isEmpty();

        Message letter = dead.receiveOne().message();
        assertThat(letter.messageId()).isEqualTo(id);
        assertThat(letter.priority()).isEqualTo(3);
        assertThat(letter.dequeueCount()).isEqualTo(1);
        assertThat(letter.systemProperties())
                .extracting(Property::value)
                .containsExactly("QUEUE", "acs:mns:esclusa:" + client.caller().accountId() + ":queues/orders", id);
    }

    @Test
    void onlyTheDeadMessagesOfABundleMoveAndTheirRetentionDoesNotRestart() {
        queue.fill(5);
        queue.receive(5);
        cluster.advance(30_000);
        List<Delivery> second = queue.receive(5);
        queue.deleteAll(List.of(second.get(0), second.get(2)));
        cluster.advance(30_000);

        assertThat(client.call(new Maintain()).lapsed()).isEqualTo(3);

        assertThat(dead.peek(16)).extracting(Message::body).containsExactly("1", "3", "4");
        assertThat(cluster.database().number("SELECT count(*) FROM payload")).isEqualTo(1);
        cluster.advance(40_000);
        assertThat(dead.peek(16)).isEmpty();
    }

    @Test
    void messagesStayWhileTheTargetIsGone() {
        client.call(new DeleteQueue(dead.name()));
        queue.send("kept");

        for (int delivery = 1; delivery <= 4; delivery++) {
            assertThat(bodies(queue.receive(1))).containsExactly("kept");
            cluster.advance(30_000);
        }
    }

    @Test
    void theTargetIsAnotherQueueOfTheSameAccount() {
        Client stranger = client.instance().account("stranger");

        assertThat(refused(
                        ErrorCode.INVALID_ARGUMENT,
                        () -> stranger.queue("mine", Attributes.defaults().deadLetters("dead", 1))))
                .hasMessage("DeadLetterTargetQueue dead does not exist.");
        refused(
                ErrorCode.INVALID_ARGUMENT,
                () -> queue.change(Attributes.defaults().deadLetters("orders", 1)));
    }
}
