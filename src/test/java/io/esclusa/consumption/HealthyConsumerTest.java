package io.esclusa.consumption;

import static io.esclusa.rig.Futures.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.Maintain;
import io.esclusa.error.ErrorCode;
import io.esclusa.quota.QuotaChange;
import io.esclusa.rig.Futures;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HealthyConsumerTest extends GuardRig {
    private static final long MINUTE = 60_000;

    @AfterEach
    void nobodyWasMarked() {
        queue.client().call(new Maintain());
        assertThat(marks()).isZero();
    }

    @Test
    void fifteenThousandInFlight() {
        Worker worker = worker(75_000, 30, 5000, (self, delivery) -> self.deleteIn(3000, delivery));
        worker.use(instance, cluster.start());

        assertThat(receivedDuring(15_000, 200, worker)).isEqualTo(75_000);
    }

    @Test
    void hoursInWhichOneMessageInAThousandAlwaysLapses() {
        Worker worker = worker(15_000, 30, 2, (self, delivery) -> {
            if (!delivery.message().body().endsWith("500")) {
                self.deleteIn(0, delivery);
            }
        });

        assertThat(receivedDuring(120 * MINUTE, 8000, worker)).isEqualTo(14_400);
    }

    @Test
    void oneFortyMinuteJobAmongShortOnes() {
        Worker worker = worker(
                200,
                3600,
                1 / 30.0,
                (self, delivery) -> self.deleteIn(delivery.message().body().equals("0") ? 40 * MINUTE : 0, delivery));

        assertThat(receivedDuring(45 * MINUTE, 6000, worker)).isEqualTo(90);
    }

    @Test
    void twentySecondJobsOneAfterAnotherForHours() {
        Worker worker = worker(500, 30, 1 / 20.0, (self, delivery) -> self.deleteIn(20_000, delivery));

        assertThat(receivedDuring(130 * MINUTE, 10_000, worker)).isEqualTo(390);
    }

    @Test
    void hourLongJobsThatExtendTheirVisibility() {
        Worker worker = worker(50, 60, 1 / 300.0, (self, delivery) -> {
            for (long at = 30_000; at < 60 * MINUTE; at += 5 * MINUTE) {
                self.changeVisibilityIn(at, delivery, 600);
            }
            self.deleteIn(60 * MINUTE, delivery);
        });

        assertThat(receivedDuring(90 * MINUTE, 15_000, worker)).isEqualTo(18);
    }

    @Test
    void aDatabaseOutageInWhichAllWorkInFlightLapses() {
        Worker worker = worker(40_000, 30, 3000, (self, delivery) -> self.deleteIn(3000, delivery));
        Worker.run(6000, 200, worker);

        // The error of a server that is shutting down, on the first statement of every call.
        cluster.database().execute("""
                CREATE FUNCTION go_away() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE admin_shutdown; END $$;
                CREATE TRIGGER outage BEFORE UPDATE ON bucket EXECUTE FUNCTION go_away()""");
        cluster.advance(1000);
        Futures.refused(ErrorCode.SERVICE_UNAVAILABLE, () -> queue.receive(1));
        cluster.advance(59_000);
        cluster.database().execute("DROP FUNCTION go_away CASCADE");

        assertThat(receivedDuring(5000, 200, worker)).isEqualTo(15_000);
    }

    @Test
    void deletesThatWeRefused() {
        Worker worker = worker(7000, 8, 3000, (self, delivery) -> self.deleteIn(3000, delivery));
        Worker.run(2000, 200, worker);
        worker.change(0, Worker::deleteAtOnce);
        await(instance.engine().operator().quotas().put("acme", new QuotaChange(1, 1.0, null, null)));
        Worker.run(9000, 200, worker);
        await(instance.engine().operator().quotas().put("acme", new QuotaChange(100_000, 1.0, null, null)));
        cluster.advance(2000);

        assertThat(queue.counts().active()).isGreaterThan(6000);
        worker.change(3000, Worker::deleteAtOnce);
        assertThat(receivedDuring(2000, 200, worker)).isEqualTo(6000);
    }
}
