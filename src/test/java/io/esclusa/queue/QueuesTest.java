package io.esclusa.queue;

import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Futures.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.CreateQueue;
import io.esclusa.command.DeleteQueue;
import io.esclusa.command.ListQueues;
import io.esclusa.command.Maintain;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Delivery;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.rig.Attributes;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.TestQueue;
import io.vertx.core.Future;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QueuesTest {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Instance a = cluster.start("queue.max-per-account=4");
    private final Instance b = cluster.start("queue.max-per-account=4");
    private final Client client = a.account("acme");
    private final TestQueue queue = client.queue("orders");

    @Test
    void creatingAQueueAgainSucceedsOnlyWithTheSameAttributes() {
        assertThat(client.call(new CreateQueue(
                                queue.name(),
                                Attributes.defaults().visibility(30).changes()))
                        .created())
                .isFalse();
        refused(
                ErrorCode.QUEUE_ALREADY_EXIST,
                () -> client.queue("orders", Attributes.defaults().visibility(31)));
    }

    @Test
    void theLimitOnQueuesHoldsWhenInstancesRace() {
        List<Future<Queues.Creation>> creations = IntStream.range(0, 10)
                .mapToObj(i ->
                        client.on(i % 2 == 0 ? a : b).start(new CreateQueue(new QueueName("q" + i), QueueChanges.NONE)))
                .toList();
        cluster.settle();

        assertThat(creations).filteredOn(Future::succeeded).hasSize(3);
        refused(ErrorCode.QUEUE_NUM_EXCEEDED_LIMIT, () -> client.queue("one-more"));
    }

    @Test
    void listingPagesByNameAndTakesThePrefixLiterally() {
        List.of("b-2", "b-1", "B-3").forEach(client::queue);

        Page<QueueStatus> first = client.call(new ListQueues(PageRequest.of("b-", null, 1), true));
        Page<QueueStatus> second = client.call(new ListQueues(PageRequest.of("b-", first.nextMarker(), 1), false));

        assertThat(first.entries())
                .extracting(status -> status.queue().name().value())
                .containsExactly("b-1");
        assertThat(second.entries())
                .extracting(status -> status.queue().name().value())
                .containsExactly("b-2");
        assertThat(second.nextMarker()).isNull();
        assertThat(client.call(new ListQueues(PageRequest.of("%", null, null), false))
                        .entries())
                .isEmpty();
        assertThat(client.call(new ListQueues(PageRequest.of(null, null, null), false))
                        .entries())
                .hasSize(4);
    }

    @Test
    void anotherInstanceObeysAChangeOfAttributesAtOnce() {
        String large = "x".repeat(2000);
        queue.on(b).send(large);

        queue.change(Attributes.defaults().maximumSize(1024).visibility(7));
        refused(ErrorCode.INVALID_ARGUMENT, () -> queue.on(b).send(large));
        queue.change(Attributes.defaults().maximumSize(2000));

        queue.on(b).send(large);
        assertThat(queue.on(b).receiveOne().lease().nextVisibleTime()).isEqualTo(cluster.now() + 7000);
    }

    @Test
    void aQueueMadeAgainUnderTheSameNameIsANewQueueEverywhere() {
        queue.on(b).fill(2);
        Delivery old = queue.on(b).receiveOne();

        client.call(new DeleteQueue(queue.name()));
        client.queue("orders").send("new");

        queue.on(b).delete(queue.receiveOne());
        refused(ErrorCode.MESSAGE_NOT_EXIST, () -> queue.on(b).delete(old));
        assertThat(queue.on(b).receive(16)).isEmpty();
    }

    @Test
    void maintenanceRemovesTheMessagesOfADeletedAccount() {
        queue.fill(100);
        Client other = a.account("other");

        await(a.engine().operator().accounts().delete("acme"));

        refused(ErrorCode.INVALID_ACCESS_KEY_ID, () -> queue.on(b).send("too late"));
        assertThat(other.call(new Maintain()).removed()).isEqualTo(100);
        cluster.advance(60_001);
        other.call(new Maintain());
        assertThat(cluster.database()
                        .number("SELECT (SELECT count(*) FROM payload) + (SELECT count(*) FROM dropped_queue)"))
                .isZero();
    }

    @Test
    void oneAccountCannotReachAnothersQueueOrUseItsReceipts() {
        queue.send("secret");
        Delivery delivery = queue.receiveOne();
        Client stranger = a.account("stranger");

        refused(ErrorCode.QUEUE_NOT_EXIST, () -> new TestQueue(stranger, queue.name()).peek(1));
        stranger.call(new DeleteQueue(queue.name()));
        refused(ErrorCode.MESSAGE_NOT_EXIST, () -> stranger.queue("orders").delete(delivery));

        queue.delete(delivery);
    }
}
