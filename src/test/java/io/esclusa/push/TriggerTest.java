package io.esclusa.push;

import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Futures.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.DeleteQueue;
import io.esclusa.command.GetTrigger;
import io.esclusa.command.Maintain;
import io.esclusa.command.PutTrigger;
import io.esclusa.error.ErrorCode;
import io.esclusa.maintain.Maintenance;
import io.esclusa.queue.MessageCounts;
import io.esclusa.rig.Attributes;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.Targets;
import io.esclusa.rig.TestQueue;
import io.esclusa.trigger.TriggerAttributes;
import io.esclusa.trigger.TriggerName;
import io.vertx.core.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TriggerTest {
    private static final int TIMEOUT_SECONDS = 20;

    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Instance a = cluster.start("push.max-in-flight=40");
    private final Instance b = cluster.start();
    private final Client client = a.account("shop");
    private final TestQueue queue = client.queue("orders");
    private final Targets.Server server = cluster.targets().server("function");

    private void trigger(int rate, int concurrency) {
        trigger(queue, server, rate, concurrency, true);
    }

    private void trigger(TestQueue source, Targets.Server target, int rate, int concurrency, boolean enabled) {
        String name = source.name().value();
        client.call(new PutTrigger(
                new TriggerName(name),
                TriggerAttributes.of(name, target.url(), rate, concurrency, TIMEOUT_SECONDS, null, null, enabled)));
        cluster.settle();
    }

    private void startBoth() {
        a.engine().start();
        b.engine().start();
    }

    @Test
    void aSentMessageIsPushedAtOnceAndDeleted() {
        a.engine().start();
        trigger(100, 10);

        queue.send("hello");
        cluster.settle();

        assertThat(server.bodies()).containsExactly("hello");
        assertThat(((Parcel.Event) server.pushes().get(0).parcel()).source()).isEqualTo("/accounts/shop/queues/orders");
        assertThat(queue.counts().total()).isZero();
    }

    @Test
    void aDelayedMessageIsPushedWhenItIsDue() {
        a.engine().start();
        trigger(100, 10);

        queue.send(TestQueue.draft("later", 7, 8));
        cluster.advance(10_000);

        assertThat(server.pushes()).extracting(Targets.Push::atMillis).containsExactly(Cluster.START_MILLIS + 7000);
    }

    @ParameterizedTest
    @ValueSource(ints = {302, 400, 500})
    void failuresBackOffAndEndInTheQueuesDeadLetterQueue(int status) {
        TestQueue dead = client.queue("dead");
        queue.change(Attributes.defaults().deadLetters("dead", 4));
        a.engine().start();
        trigger(100, 10);
        server.answers(status);

        queue.send("poison");
        cluster.advance(7000);

        assertThat(server.gapsMillis()).containsExactly(1000L, 2000L, 4000L);
        assertThat(await(a.engine().operator().consumers().list("shop")))
                .as("a push is no consumer")
                .isEmpty();
        assertThat(dead.receiveOne().message().body()).isEqualTo("poison");
        assertThat(queue.counts().total()).isZero();
    }

    @Test
    void theRateHoldsForAllInstancesTogether() {
        startBoth();
        queue.fill(300);
        trigger(20, 10);

        cluster.advance(10_000);

        assertThat(server.pushes().size()).isBetween(198, 203);
        assertThat(server.bodies()).doesNotHaveDuplicates();
    }

    @Test
    void theConcurrencyHoldsForAllInstancesTogether() {
        server.hangs();
        startBoth();
        queue.fill(20);
        trigger(1000, 3);

        cluster.advance(10_000);
        assertThat(server.unanswered()).hasSize(3);

        server.unanswered().get(0).answer(200);
        cluster.advance(4000);
        assertThat(server.pushes()).hasSize(4);
        assertThat(server.unanswered()).hasSize(3);
    }

    @Test
    void whatADeadInstanceHeldIsPushedByAnotherOnceItsLeaseEnds() {
        server.hangs();
        startBoth();
        queue.change(Attributes.defaults().visibility(1));
        queue.fill(5);
        trigger(1000, 2);
        cluster.advance(100);
        cluster.kill(a);
        server.answers(200);

        cluster.advance(TIMEOUT_SECONDS * 1000 + Turn.MARGIN_MILLIS - 200);
        assertThat(server.pushes()).hasSize(2);

        cluster.advance(2500);
        assertThat(server.bodies().subList(2, 7)).containsExactlyInAnyOrder("0", "1", "2", "3", "4");
        assertThat(queue.on(b).counts().total()).isZero();
    }

    @Test
    void a429PausesEveryInstanceForAsLongAsItAsksThenHalvesTheRateAndCostsNoAttempt() {
        TestQueue dead = client.queue("dead");
        queue.change(Attributes.defaults().deadLetters("dead", 1));
        server.does(push -> push.answer().complete(new Transport.Answer(429, 7L)));
        startBoth();
        queue.fill(1000);
        trigger(20, 10);
        server.answers(200);

        cluster.advance(6999);
        assertThat(server.pushes()).as("the first burst").hasSize(3);

        cluster.advance(1001);
        assertThat(server.pushes().size() - 3).isBetween(9, 12);

        cluster.advance(10_000);
        int recovered = server.pushes().size();
        cluster.advance(1000);
        assertThat(server.pushes().size() - recovered).isBetween(19, 21);
        assertThat(dead.counts().total()).isZero();
        assertThat(server.bodies()).filteredOn("0"::equals).hasSize(2);
    }

    @Test
    void aTargetThatKeepsFailingIsSlowedAndRecoversWithItsFirstSuccess() {
        server.answers(500);
        a.engine().start();
        queue.fill(400);
        trigger(10_000, 10);

        cluster.advance(5000);
        assertThat(server.pushes().size()).isBetween(50, 150);

        server.answers(200);
        cluster.advance(500);
        assertThat(queue.counts().active()).isZero();
    }

    @Test
    void aHangingTargetThatTakesAllTheRoomDoesNotDelayAnother() {
        server.hangs();
        a.engine().start();
        queue.fill(100);
        trigger(10_000, 256);
        TestQueue other = client.queue("other");
        Targets.Server healthy = cluster.targets().server("healthy");
        trigger(other, healthy, 10_000, 10, true);
        cluster.advance(100);
        assertThat(server.unanswered()).hasSize(21);

        healthy.hangs();
        other.fill(30);
        for (int i = 0; i < 30; i++) {
            cluster.settle();
            healthy.unanswered().forEach(push -> push.answer(200));
        }

        assertThat(healthy.pushes()).hasSize(30);
    }

    @Test
    void withoutBackgroundWorkOnlyMaintainPushesAndItWaitsForTheAnswer() {
        server.hangs();
        trigger(100, 10);
        queue.send("hello");
        cluster.advance(60_000);
        assertThat(server.pushes()).isEmpty();

        Future<Maintenance.Report> pass = client.start(new Maintain());
        cluster.advance(10_000);
        assertThat(pass.isComplete()).isFalse();
        assertThat(client.call(new Maintain()).pushed()).isZero();

        server.unanswered().get(0).answer(200);
        assertThat(await(pass).pushed()).isEqualTo(1);
        assertThat(queue.counts().total()).isZero();
    }

    @Test
    void maintainKeepsToTheRateAndEndsAfterFiveSeconds() {
        queue.fill(100);
        trigger(10, 10);

        Future<Maintenance.Report> pass = client.start(new Maintain());
        cluster.advance(5100);

        assertThat(await(pass).pushed()).isBetween(50L, 52L);
    }

    @Test
    void aTriggerThatIsSwitchedOffSettlesWhatIsUnderWayAndLeavesTheRest() {
        server.hangs();
        a.engine().start();
        queue.fill(3);
        trigger(100, 1);

        trigger(queue, server, 100, 1, false);
        server.unanswered().get(0).answer(200);
        cluster.advance(10_000);

        assertThat(server.pushes()).hasSize(1);
        assertThat(queue.counts()).isEqualTo(new MessageCounts(2, 0, 0));
    }

    @Test
    void aQueueHasOneTriggerWhichGoesWithIt() {
        trigger(100, 10);
        TriggerAttributes same =
                client.call(new GetTrigger(new TriggerName("orders"))).attributes();

        refused(ErrorCode.INVALID_ARGUMENT, () -> client.call(new PutTrigger(new TriggerName("second"), same)));
        refused(ErrorCode.QUEUE_NOT_EXIST, () -> a.account("other").call(new PutTrigger(new TriggerName("t"), same)));

        client.call(new DeleteQueue(queue.name()));
        refused(ErrorCode.TRIGGER_NOT_EXIST, () -> client.call(new GetTrigger(new TriggerName("orders"))));
    }
}
