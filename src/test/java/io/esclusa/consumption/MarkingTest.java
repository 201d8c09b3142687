package io.esclusa.consumption;

import static io.esclusa.consumption.ConsumerStatus.Reason.COUNT;
import static io.esclusa.consumption.ConsumerStatus.Reason.DURATION;
import static io.esclusa.consumption.ConsumerStatus.Reason.RATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.Maintain;
import io.esclusa.command.ReceiveMessages;
import io.esclusa.rig.Futures;
import io.esclusa.rig.Instance;
import io.esclusa.rig.TestQueue;
import io.esclusa.rig.Traffic;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkingTest extends GuardRig {

    @ParameterizedTest
    @ValueSource(ints = {3, 30, TWELVE_HOURS})
    void aConsumerThatNeverDeletesIsFreeAt4999AndMarkedAt5000(int visibilitySeconds) {
        checkMarkedAt5000(worker(6000, visibilitySeconds, 500, Worker::neverDelete), () -> {});
    }

    @Test
    void theCountIsTheSameOverThreeInstancesOfWhichOneRestarts() {
        Worker worker = worker(6000, 30, 500, Worker::neverDelete);
        Instance second = cluster.start();
        Instance third = cluster.start();
        worker.use(instance, second, third);

        checkMarkedAt5000(worker, () -> {
            cluster.kill(third);
            worker.use(instance, second, cluster.start());
        });
    }

    @Test
    void twoThousandASecondUndeletedAreMarkedByRateWithinSevenSeconds() {
        Worker worker = worker(15_000, 30, 2000, Worker::neverDelete);

        Worker.run(4800, 200, worker);
        assertThat(worker.status().throttled()).isFalse();
        Worker.run(1200, 200, worker);

        assertThat(worker.status().reason()).isEqualTo(RATE);
    }

    @Test
    void lapsesBehindADeepBacklogMarkByRateWithinTwoSecondsAndTheMarkStays() {
        Random random = new Random(2);
        Worker worker = worker(60_000, 4, 5000, (self, delivery) -> {
            if (random.nextInt(10) >= 4) {
                self.deleteIn(0, delivery);
            }
        });

        Worker.run(4000, 200, worker);
        assertThat(worker.status().throttled()).isFalse();
        Worker.run(2000, 200, worker);
        assertThat(worker.status().reason()).isEqualTo(RATE);

        checkStaysMarked(worker);
    }

    @ParameterizedTest
    @ValueSource(ints = {30, TWELVE_HOURS})
    void aSlowConsumerThatNeverDeletesIsMarkedByDurationAfterThirtyMinutes(int visibilitySeconds) {
        Worker worker = worker(2000, visibilitySeconds, 1, Worker::neverDelete);

        Worker.run(29 * 60_000, 10_000, worker);
        assertThat(worker.status().throttled()).isFalse();
        Worker.run(90_000, 10_000, worker);

        assertThat(worker.status().reason()).isEqualTo(DURATION);
        assertThat(receivedDuring(100_000, 1000, worker))
                .as("a tenth of its former rate")
                .isBetween(9L, 11L);
    }

    @Test
    void handingEverythingStraightBackIsMarked() {
        Worker worker = worker(2000, 30, 2000, (self, delivery) -> self.changeVisibilityIn(0, delivery, 0));

        Worker.run(2000, 200, worker);

        assertThat(worker.status().reason()).isEqualTo(RATE);
        checkStaysMarked(worker);
    }

    @Test
    void deletingOneInAThousandDoesNotHideTheRest() {
        Worker worker = worker(20_000, TWELVE_HOURS, 2000, (self, delivery) -> {
            if (delivery.message().body().endsWith("000")) {
                self.deleteIn(0, delivery);
            }
        });

        Worker.run(7000, 200, worker);

        assertThat(worker.status().reason()).isEqualTo(RATE);
        checkStaysMarked(worker);
    }

    @Test
    void maintenanceMarksAConsumerThatGrabbedMuchAndWentQuiet() {
        Worker worker = worker(2000, TWELVE_HOURS, 1500, Worker::neverDelete);
        Worker.run(1000, 200, worker);
        cluster.advance(6000);

        queue.client().call(new Maintain());

        assertThat(worker.status().reason()).isEqualTo(RATE);
    }

    @Test
    void consumerIdsBeyondTheBoundCountAsTheirKey() {
        TestQueue bounded = queue.on(cluster.start("consumption.max-consumers-per-queue=3"));
        queue.fill(8000);
        AtomicInteger invented = new AtomicInteger();

        new Traffic(cluster, 200)
                .add(
                        50,
                        () -> bounded.client()
                                .start(new ReceiveMessages(queue.name(), 16, 0, "id" + invented.incrementAndGet())))
                .run(8000);

        assertThat(Futures.await(instance.engine().operator().consumers().list("acme")))
                .hasSize(4)
                .filteredOn(ConsumerStatus::throttled)
                .extracting(ConsumerStatus::consumerId)
                .containsExactly("");
    }

    private void checkMarkedAt5000(Worker worker, Runnable midway) {
        Worker.run(5000, 100, worker);
        midway.run();
        Worker.run(4900, 100, worker);
        List.of(16, 16, 16, 1).forEach(wanted -> worker.ask(wanted, 0));
        cluster.advance(1000);
        assertThat(worker.received()).isEqualTo(4999);
        assertThat(worker.status().undeleted()).isEqualTo(4999);
        assertThat(worker.status().throttled()).isFalse();

        worker.ask(1, 0);
        cluster.advance(1000);

        assertThat(worker.status().reason()).isEqualTo(COUNT);
        assertThat(worker.status().undeleted()).isEqualTo(5000);
    }

    private void checkStaysMarked(Worker worker) {
        assertThat(receivedDuring(40_000, 500, worker)).isBetween(300L, 410L);
        assertThat(worker.status().throttled()).isTrue();
        assertThat(marks()).isEqualTo(1);
    }
}
