package io.esclusa.consumption;

import static io.esclusa.rig.Futures.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.Maintain;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Delivery;
import io.esclusa.message.Recipient;
import io.esclusa.rig.Futures;
import io.esclusa.throttle.Policy;
import io.vertx.core.Future;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MarkedConsumerTest extends GuardRig {
    private final Consumers consumers = instance.engine().operator().consumers();

    @Test
    void itGetsTenMessagesASecondAcrossTheClusterWhileAHealthyOneKeepsItsSpeed() {
        Worker marked = markedWorker(20_000, TWELVE_HOURS);
        marked.use(instance, cluster.start());
        Worker healthy = new Worker(cluster, queue, "healthy", 1000, Worker::deleteAtOnce);

        assertThat(receivedDuring(10_000, 100, marked, healthy)).isBetween(95L, 110L);

        assertThat(healthy.received()).isEqualTo(10_000);
        assertThat(marked.refusals())
                .isNotEmpty()
                .allMatch(refusal -> refusal.policy() == Policy.ABNORMAL_CONSUMPTION && refusal.heldMillis() >= 10);
    }

    @Test
    void itIsAtFullSpeedWithinFifteenSecondsOfDeletingAndItsOldLapsesAreForgotten() {
        Worker worker = markedWorker(60_000, 30);
        Worker.run(12_000, 500, worker);

        worker.change(1000, Worker::deleteAtOnce);
        Worker.run(11_000, 500, worker);

        assertThat(receivedDuring(30_000, 500, worker)).isEqualTo(30_000);
        assertThat(marks()).isEqualTo(1);
    }

    @Test
    void oneThatDeletesOnceAMinuteIsMarkedOnceAndThenLeftAlone() {
        long start = cluster.now();
        Worker worker = worker(
                50_000,
                300,
                200,
                (self, delivery) -> self.deleteIn(60_000 - (cluster.now() - start) % 60_000, delivery));

        Worker.run(63_000, 1000, worker);

        assertThat(receivedDuring(180_000, 2000, worker)).isEqualTo(36_000);
        assertThat(marks()).isEqualTo(1);
    }

    @Test
    void pollsThatWereParkedBeforeTheMarkGetOnlyTheMarkedPace() {
        Worker worker = worker(1500, TWELVE_HOURS, 1500, Worker::neverDelete);
        Worker.run(1000, 200, worker);
        IntStream.range(0, 1000).forEach(i -> worker.ask(16, 30));
        cluster.advance(6000);
        queue.client().call(new Maintain());
        Worker healthy = new Worker(cluster, queue, "healthy", 0, Worker::deleteAtOnce);
        Future<List<Delivery>> behindThem = healthy.ask(16, 30);

        queue.fill(5000);
        cluster.advance(5000);

        assertThat(behindThem.result()).isNotEmpty();
        assertThat(worker.received() - 1500).isBetween(45L, 55L);
        cluster.advance(20_000);
        assertThat(worker.refusals()).hasSizeGreaterThan(700);
    }

    @Test
    void anEmptyQueueIsStillJustEmptyAndSendsAreUntouched() {
        Worker worker = markedWorker(5000, TWELVE_HOURS);

        assertThat(await(worker.ask(16, 0))).isEmpty();
        queue.fill(100);
        assertThat(queue.counts().active()).isEqualTo(100);
    }

    @Test
    void theOperatorCanLiftAMarkAndExemptTheConsumerForATime() {
        Worker worker = markedWorker(30_000, TWELVE_HOURS);

        await(consumers.release(
                "acme", queue.name(), new Recipient(queue.client().caller().accessKeyId(), "worker"), 10));

        assertThat(receivedDuring(14_000, 200, worker)).isEqualTo(14_000);
        Worker.run(3000, 200, worker);
        assertThat(worker.status().throttled()).isTrue();
        Futures.refused(
                ErrorCode.CONSUMER_NOT_EXIST,
                () -> await(consumers.release("acme", queue.name(), new Recipient("other", ""), 0)));
    }

    @Test
    void modesActAtOnceAndAQueuesOwnOverridesItsAccounts() {
        Worker worker = markedWorker(30_000, TWELVE_HOURS);

        await(consumers.setMode("acme", null, GuardMode.OBSERVE));
        assertThat(receivedDuring(1000, 200, worker)).isEqualTo(1000);
        assertThat(worker.status().reason()).isNotNull();
        assertThat(worker.status().throttled()).isFalse();

        await(consumers.setMode("acme", queue.name(), GuardMode.ENFORCE));
        assertThat(receivedDuring(1000, 200, worker)).isLessThanOrEqualTo(20);

        await(consumers.setMode("acme", queue.name(), GuardMode.OFF));
        assertThat(receivedDuring(8000, 200, worker)).isEqualTo(8000);
        assertThat(worker.status().reason()).isNull();
        assertThat(await(consumers.setMode("acme", queue.name(), null))).isEqualTo(GuardMode.OBSERVE);
    }

    @Test
    void aConsumerThatIsLongGoneIsForgotten() {
        queue.send("job");
        queue.delete(queue.receiveOne());
        cluster.advance(60_000);
        queue.client().call(new Maintain());
        assertThat(await(consumers.list("acme"))).hasSize(1);

        cluster.advance(2 * 3_600_000);
        queue.client().call(new Maintain());

        assertThat(await(consumers.list("acme"))).isEmpty();
        assertThat(cluster.database().number("SELECT count(*) FROM consumer_event"))
                .isZero();
    }
}
