package io.esclusa.receive;

import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Futures.refused;
import static io.esclusa.rig.TestQueue.bodies;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.call.Hangup;
import io.esclusa.command.DeleteQueue;
import io.esclusa.command.ReceiveMessages;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Delivery;
import io.esclusa.rig.Attributes;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.TestQueue;
import io.vertx.core.Future;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LongPollTest {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Instance a = cluster.start();
    private final Instance b = cluster.start("poll.max-waiting=4");
    private final TestQueue onA = a.account("acme").queue("orders");
    private final TestQueue onB = onA.on(b);

    @Test
    void anEmptyPollEndsOnTime() {
        Future<List<Delivery>> poll = onA.poll(30);

        cluster.advance(29_999);
        assertThat(poll.isComplete()).isFalse();
        cluster.advance(1);

        assertThat(poll.result()).isEmpty();
        assertThat(await(a.engine().waiting()).polls()).isZero();
    }

    @Test
    void theQueuesPollingWaitAppliesWhenTheCallNamesNone() {
        onA.change(Attributes.defaults().pollingWait(5));
        Future<List<Delivery>> poll = onB.client().start(new ReceiveMessages(onB.name(), null, null, null));

        cluster.advance(4_999);
        assertThat(poll.isComplete()).isFalse();
        cluster.advance(1);
        assertThat(poll.result()).isEmpty();
    }

    @Test
    void theLongestWaitingPollIsServedFirstWithNoTimePassing() {
        Future<List<Delivery>> first = onA.poll(10);
        cluster.settle();
        Future<List<Delivery>> second = onA.poll(10);
        cluster.settle();

        onA.send("one");
        cluster.settle();

        assertThat(bodies(first.result())).containsExactly("one");
        assertThat(second.isComplete()).isFalse();
    }

    @Test
    void twoSendsInQuickSuccessionWakeTwoPollsOnAnotherInstance() {
        Future<List<Delivery>> first = onB.poll(10);
        cluster.settle();
        Future<List<Delivery>> second = onB.poll(10);
        cluster.settle();

        onA.send("one");
        assertThat(bodies(await(first))).containsExactly("one");
        onA.send("two");
        cluster.advance(5);

        assertThat(bodies(await(second))).containsExactly("two");
    }

    @Test
    void aDelayThatEndsWakesAPollOnAnotherInstance() {
        Future<List<Delivery>> poll = onB.poll(10);
        cluster.advance(300);
        onA.send(TestQueue.draft("later", 2, 8));

        cluster.advance(1_999);
        assertThat(poll.isComplete()).isFalse();
        cluster.advance(1);

        assertThat(bodies(await(poll))).containsExactly("later");
    }

    @Test
    void aShortenedVisibilityTimeoutWakesAPollOnAnotherInstance() {
        onA.send("job");
        Delivery delivery = onA.receiveOne();
        Future<List<Delivery>> poll = onB.poll(10);
        cluster.advance(300);

        onA.changeVisibility(delivery.lease().receiptHandle(), 2);
        cluster.advance(2_000);

        assertThat(await(poll).get(0).message().dequeueCount()).isEqualTo(2);
    }

    @Test
    void theSlowPollFindsAMessageThatNoNoticeAnnounced() {
        onA.send("first");
        onA.delete(onA.receiveOne());
        a.freeze();
        Future<List<Delivery>> poll = onB.poll(10);
        cluster.settle();

        onA.send("unannounced");
        cluster.advance(1_000);

        assertThat(bodies(await(poll))).containsExactly("unannounced");
    }

    @Test
    void aPollWhoseClientHungUpTakesNothing() {
        Hangup hangup = onA.client().newHangup();
        onA.client().start(new ReceiveMessages(onA.name(), null, 10, null), hangup);
        cluster.settle();
        Future<List<Delivery>> live = onA.poll(10);
        hangup.signal();

        onA.send("job");

        assertThat(await(live).get(0).message().dequeueCount()).isEqualTo(1);
    }

    @Test
    void aMessageLeasedForAClientThatHangsUpMeanwhileIsPutBack() throws java.sql.SQLException {
        onA.send("job");
        Hangup hangup = onA.client().newHangup();
        try (var blocker = cluster.database().connect();
                var statement = blocker.createStatement()) {
            statement.execute("BEGIN; LOCK part");
            onA.client().start(new ReceiveMessages(onA.name(), null, 0, null), hangup);
            while (cluster.database().number("SELECT count(*) FROM pg_locks WHERE NOT granted") == 0) {
                Thread.onSpinWait();
            }
            hangup.signal();
        }
        cluster.settle();

        assertThat(onB.receiveOne().message().dequeueCount()).isEqualTo(1);
    }

    @Test
    void oneAccountTakesAtMostHalfOfTheSeats() {
        TestQueue other = b.account("other").queue("theirs");
        List<Future<List<Delivery>>> polls =
                Stream.generate(() -> onB.poll(10)).limit(3).toList();
        cluster.settle();
        Future<List<Delivery>> theirs = other.poll(10);
        cluster.settle();

        assertThat(polls).filteredOn(Future::isComplete).hasSize(1);
        assertThat(theirs.isComplete()).isFalse();
    }

    @Test
    void aPollOutlivesAChangeOfAttributesButNotTheQueue() {
        Future<List<Delivery>> poll = onB.poll(10);
        cluster.settle();

        onA.change(Attributes.defaults().visibility(7));
        cluster.advance(2_000);
        assertThat(poll.isComplete()).isFalse();
        onA.client().call(new DeleteQueue(onA.name()));
        cluster.advance(1_000);

        refused(ErrorCode.QUEUE_NOT_EXIST, () -> await(poll));
    }

    @Test
    void drainingAnswersWaitingPollsAtOnce() {
        Future<List<Delivery>> poll = onA.poll(30);
        cluster.settle();

        await(a.engine().drain());

        assertThat(await(poll)).isEmpty();
        assertThat(await(onA.poll(30))).isEmpty();
    }
}
