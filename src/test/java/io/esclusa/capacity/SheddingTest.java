package io.esclusa.capacity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.esclusa.call.Hangup;
import io.esclusa.call.Operation;
import io.esclusa.command.SendMessage;
import io.esclusa.message.Draft;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Futures;
import io.esclusa.rig.Instance;
import io.esclusa.rig.Tally;
import io.esclusa.rig.TestQueue;
import io.esclusa.rig.Traffic;
import io.esclusa.throttle.Policy;
import io.esclusa.throttle.Throttled;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SheddingTest {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Instance instance = cluster.start("hold.max-millis=0");
    private final Machine slow = new Machine(instance.engine().loop(), 1000);
    private volatile boolean running = true;

    @AfterEach
    void stopTheLoops() {
        running = false;
    }

    @Test
    void atFiveTimesTheCapacityFourFifthsOfThePeakIsStillServedInTime() {
        Sender flood = new Sender(instance.account("flood"), slow.send());
        Traffic traffic = new Traffic(cluster, 50).add(5000, flood::call);
        traffic.run(5000);

        flood.forget();
        traffic.run(5000);

        assertThat(flood.servedWithin(1000)).isGreaterThan(4000);
        assertThat(flood.refusals()).extracting(Throttled::policy).containsOnly(Policy.CAPACITY);
        assertThat(status().instances()).singleElement().matches(ClusterStatus.InstanceReport::shedding);
    }

    @Test
    void sheddingEndsWithTheOverload() {
        Sender sender = new Sender(instance.account("acme"), slow.send());
        new Traffic(cluster, 50).add(5000, sender::call).run(5000);
        assertThat(sender.refusals()).isNotEmpty();
        new Traffic(cluster, 50).add(100, sender::call).run(3000);

        sender.forget();
        new Traffic(cluster, 50).add(60_000, sender::call).run(50);
        cluster.advance(4000);

        assertThat(sender.served()).isGreaterThanOrEqualTo(3000);
        assertThat(sender.refusals()).isEmpty();
    }

    @Test
    void aQuietAccountKeepsItsLatencyBesideAFlood() {
        Machine fast = new Machine(instance.engine().loop(), 5000);
        Sender quiet = new Sender(instance.account("quiet", 100), fast.send());
        Sender flood = new Sender(instance.account("flood"), fast.send());
        Traffic traffic = new Traffic(cluster, 20).add(15_000, flood::call).add(50, quiet::call);
        traffic.run(2000);
        assertThat(quiet.refusals()).isEmpty();

        quiet.forget();
        flood.forget();
        traffic.run(3000);

        assertThat(quiet.refusals()).isEmpty();
        assertThat(quiet.served()).isCloseTo(150, within(2L));
        assertThat(quiet.p99Millis()).isLessThanOrEqualTo(25);
        assertThat(flood.refusals()).isNotEmpty();
        assertThat(flood.served()).as("60% of what the machine can do").isGreaterThan(9000);
    }

    @Test
    void whereFewerCallsAtWorkWouldBeNoFasterMostOfTheThroughputIsKept() {
        Machine distant = new Machine(instance.engine().loop(), 1_000_000, 40);
        Sender busy = new Sender(instance.account("busy"), distant.send());
        cluster.together(() -> busy.loop(500, () -> running));
        cluster.advance(2000);
        long alone = busy.served();
        Traffic neighbour =
                new Traffic(cluster, 100).add(10, new Sender(instance.account("quiet"), distant.send())::call);
        neighbour.run(5000);

        busy.forget();
        neighbour.run(2000);

        assertThat(busy.served()).isGreaterThan(alone / 2);
    }

    @Test
    void twoFloodsShareByTheQuotasThatTheOperatorSet() {
        Sender large = new Sender(instance.account("large", 300_000), slow.send());
        Sender small = new Sender(instance.account("small", 100_000), slow.send());
        Traffic traffic = new Traffic(cluster, 50).add(2000, small::call).add(2000, large::call);
        traffic.run(5000);

        large.forget();
        small.forget();
        traffic.run(3000);

        assertThat(large.served() / (double) small.served()).isCloseTo(3, within(0.3));
    }

    @Test
    void anAccountBelowItsShareIsNotRefusedEvenIfItSendsMoreThanOneAboveIts() {
        Sender large = new Sender(instance.account("large", 900_000), slow.send());
        Sender small = new Sender(instance.account("small", 100_000), slow.send());
        Sender flood = new Sender(instance.account("flood", 100_000), slow.send());

        new Traffic(cluster, 20)
                .add(3000, flood::call)
                .add(400, small::call)
                .add(500, large::call)
                .run(8000);

        assertThat(large.refusals()).isEmpty();
        assertThat(small.refusals()).isNotEmpty();
    }

    @Test
    void anAccountsDeletesPassWhileItsSendsAreShed() {
        Client client = instance.account("acme");
        Sender sends = new Sender(client, slow.send());
        Sender deletes = new Sender(client, slow.command(Operation.DELETE_MESSAGE));

        new Traffic(cluster, 50).add(5000, sends::call).add(500, deletes::call).run(6000);
        cluster.advance(1000);

        assertThat(sends.refusals()).isNotEmpty();
        assertThat(deletes.served()).isEqualTo(3000);
    }

    @ParameterizedTest
    @CsvSource({"128, 100", "1000, 100", "1000, 2000"})
    void clientsThatWaitForTheirAnswersAreNeverRefused(int connections, int callsPerSecond) {
        Machine machine = new Machine(instance.engine().loop(), callsPerSecond);
        Sender sender = new Sender(instance.account("acme"), machine.send());

        cluster.together(() -> sender.loop(connections, () -> running));
        cluster.advance(21_000);

        assertThat(sender.refusals()).isEmpty();
        assertThat(sender.served()).isGreaterThan(19L * callsPerSecond);
    }

    @Test
    void aStallOfTwoSecondsRefusesNothing() {
        Machine machine = new Machine(instance.engine().loop(), 10_000);
        Sender sender = new Sender(instance.account("acme"), machine.send());
        Traffic traffic = new Traffic(cluster, 50).add(5000, sender::call);
        traffic.run(1000);

        cluster.together(() -> machine.stall(2000));
        traffic.run(7000);

        assertThat(sender.served()).isEqualTo(40_000);
        assertThat(sender.p99Millis()).isGreaterThan(1500);
    }

    @Test
    void aBurstThatTakesSecondsToServeRefusesNothing() {
        Sender sender = new Sender(instance.account("acme"), slow.send());

        new Traffic(cluster, 50).add(160_000, sender::call).run(50);
        new Traffic(cluster, 50).add(20, sender::call).run(9000);

        assertThat(sender.served()).isEqualTo(8180);
    }

    @Test
    void theLinesAreBoundedEvenWithinTheGrace() {
        Client client = instance.account("acme");
        Sender sender = new Sender(client, slow.send());
        // A cold instance would first have them wait for the flow rules, which has a bound of its own.
        client.call(Tally.Probe.SEND);

        new Traffic(cluster, 1).add(40_000_000, sender::call).run(1);

        assertThat(sender.refusals()).hasSize(40_000 - 1024 - Overload.MAX_WAITING_SLOTS);
    }

    @Test
    void aCallWhoseClientHangsUpInLineNeverRuns() {
        TestQueue queue = instance.account("acme").queue("orders");
        Sender ahead = new Sender(queue.client(), slow.send());
        Hangup hangup = queue.client().newHangup();

        cluster.together(() -> {
            IntStream.range(0, 1024).forEach(call -> ahead.call());
            queue.client().start(new SendMessage(queue.name(), Draft.of("given up")), hangup);
            queue.client().start(new SendMessage(queue.name(), Draft.of("awaited")));
        });
        cluster.advance(500);
        hangup.signal();
        cluster.advance(1000);

        assertThat(TestQueue.bodies(queue.receive(16))).containsExactly("awaited");
    }

    @Test
    void waitingPollsTakeNoCapacity() {
        TestQueue queue = instance.account("acme").queue("orders");
        cluster.together(() -> IntStream.range(0, 3000).forEach(poll -> queue.poll(30)));
        cluster.settle();
        Sender sender = new Sender(queue.client(), Tally.Probe.SEND);

        new Traffic(cluster, 50).add(100, sender::call).run(2000);

        assertThat(Futures.await(instance.engine().waiting()).polls()).isEqualTo(3000);
        assertThat(sender.servedWithin(0)).isEqualTo(200);
        assertThat(status().instances()).singleElement().matches(report -> report.pressure() == 0);
    }

    private ClusterStatus status() {
        return Futures.await(instance.engine().operator().cluster().status());
    }
}
