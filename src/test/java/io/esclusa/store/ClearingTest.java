package io.esclusa.store;

import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Futures.refused;
import static io.esclusa.rig.TestQueue.bodies;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.DeleteQueue;
import io.esclusa.command.Maintain;
import io.esclusa.command.PurgeQueue;
import io.esclusa.command.RedriveDeadLetters;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Delivery;
import io.esclusa.message.Message;
import io.esclusa.queue.Cleared;
import io.esclusa.queue.MessageCounts;
import io.esclusa.queue.Stretch;
import io.esclusa.rig.Attributes;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Targets;
import io.esclusa.rig.TestQueue;
import io.esclusa.rig.TestTopic;
import io.esclusa.topic.SubscriptionChanges;
import io.vertx.core.Future;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ClearingTest {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Client client = cluster.start().account("acme");
    private final TestQueue dead = client.queue("dead");
    private final TestQueue orders =
            client.queue("orders", Attributes.defaults().retention(100).deadLetters("dead", 1));

    @Test
    void aPurgeRemovesMessagesInEveryStateAndOnlyFromItsQueue() {
        orders.fill(5);
        orders.send(TestQueue.draft("later", 10, 8));
        Delivery inFlight = orders.receiveOne();
        dead.send("kept");

        assertThat(client.call(new PurgeQueue(orders.name(), Stretch.ALL))).isEqualTo(new Cleared(6, null));

        assertThat(orders.counts()).isEqualTo(MessageCounts.NONE);
        refused(ErrorCode.MESSAGE_NOT_EXIST, () -> orders.delete(inFlight));
        assertThat(cluster.database().number("SELECT count(*) FROM payload")).isEqualTo(1);
        orders.send("new");
        assertThat(bodies(orders.receive(16))).containsExactly("new");
    }

    @Test
    void aLongPurgeGoesOnFromItsMarkerAndSparesWhatWasSentMeanwhile() {
        orders.send("old");
        copyTheOnlyMessage(20_000);

        Cleared first = client.call(new PurgeQueue(orders.name(), Stretch.ALL));
        cluster.advance(1);
        orders.send("new");
        Cleared second = client.call(new PurgeQueue(orders.name(), Stretch.ofMarker(first.nextMarker())));

        assertThat(first.messages()).isEqualTo(16_000);
        assertThat(second).isEqualTo(new Cleared(4001, null));
        assertThat(bodies(orders.receive(16))).containsExactly("new");
    }

    @Test
    void deadLettersGoBackToTheirOwnQueuesAsNewMessagesAndWakeAPoll() {
        TestQueue mail = client.queue("mail", Attributes.defaults().deadLetters("dead", 1));
        String id = orders.send(TestQueue.draft("order", 0, 3)).messageId();
        mail.send("letter");
        letDie(orders, mail);
        cluster.advance(100_000);
        Future<List<Delivery>> poll = orders.poll(30);
        cluster.settle();

        assertThat(redrive(Stretch.ALL)).isEqualTo(new Cleared(2, null));

        Message back = await(poll).get(0).message();
        assertThat(back.messageId()).isEqualTo(id);
        assertThat(back.priority()).isEqualTo(3);
        assertThat(back.dequeueCount()).isEqualTo(1);
        assertThat(back.systemProperties()).isEmpty();
        assertThat(bodies(mail.receive(16))).containsExactly("letter");
        assertThat(dead.counts()).isEqualTo(MessageCounts.NONE);
    }

    @Test
    void aSubscriptionsDeadLetterIsPushedAgainThoughItWasTooOld() {
        Targets.Server server = cluster.targets().server("subscriber");
        TestTopic topic = TestTopic.create(client, "news");
        topic.subscribe(
                "hook",
                SubscriptionChanges.parse(
                        server.url(), null, null, "JSON", SubscriptionChanges.DeadLetters.of(true, "dead")));
        topic.publish("late");
        cluster.setDatabaseClock(Cluster.START_MILLIS + 90_000_000);
        client.call(new Maintain());
        assertThat(server.bodies()).isEmpty();

        assertThat(redrive(Stretch.ALL).messages()).isEqualTo(1);
        client.call(new Maintain());
        cluster.settle();

        assertThat(server.bodies()).containsExactly("late");
    }

    @Test
    void whatIsInFlightOrHasNowhereToGoStays() {
        TestQueue gone = client.queue("gone", Attributes.defaults().deadLetters("dead", 1));
        orders.fill(3);
        cluster.advance(1);
        gone.send("orphan");
        letDie(orders, gone);
        client.call(new DeleteQueue(gone.name()));
        client.instance().account("stranger").queue("gone");
        dead.send("no dead letter");
        Delivery inFlight = dead.receiveOne();

        assertThat(redrive(Stretch.ALL).messages()).isEqualTo(2);

        assertThat(bodies(orders.receive(16))).containsExactly("1", "2");
        assertThat(dead.peek(16)).extracting(Message::body).containsExactlyInAnyOrder("orphan", "no dead letter");
        dead.delete(inFlight);
    }

    @Test
    void aLongRedriveGoesOnFromItsMarker() {
        orders.send("poison");
        letDie(orders);
        copyTheOnlyMessage(2100);

        Cleared first = redrive(Stretch.ALL);

        assertThat(first.messages()).isEqualTo(2048);
        assertThat(redrive(Stretch.ofMarker(first.nextMarker()))).isEqualTo(new Cleared(53, null));
        assertThat(orders.counts().active()).isEqualTo(2101);
    }

    @Test
    void anotherAccountsQueueAndAMadeUpMarkerAreRefused() {
        Client stranger = client.instance().account("stranger");

        refused(ErrorCode.QUEUE_NOT_EXIST, () -> stranger.call(new PurgeQueue(orders.name(), Stretch.ALL)));
        refused(ErrorCode.QUEUE_NOT_EXIST, () -> stranger.call(new RedriveDeadLetters(dead.name(), Stretch.ALL)));
        refused(ErrorCode.INVALID_ARGUMENT, () -> Stretch.ofMarker("9999999999999999999-1"));
    }

    private Cleared redrive(Stretch stretch) {
        return client.call(new RedriveDeadLetters(dead.name(), stretch));
    }

    private void letDie(TestQueue... queues) {
        Arrays.stream(queues).forEach(queue -> queue.receive(16));
        cluster.advance(30_000);
        client.call(new Maintain());
    }

    private void copyTheOnlyMessage(int copies) {
        cluster.database()
                .number("SELECT count(store_bundle(queue_id, 256, id >> 20, id >> 20, 8, starts, data, dead_from))"
                        + " FROM payload, generate_series(1, " + copies + ")");
    }
}
