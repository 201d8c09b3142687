package io.esclusa.consumption;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.message.Delivery;
import io.esclusa.rig.Attributes;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.TestQueue;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A queue with a backlog, for the guard's tests. */
abstract class GuardRig {
    static final int TWELVE_HOURS = 43_200;

    @RegisterExtension
    final Cluster cluster = new Cluster();

    final Instance instance = cluster.start();
    final TestQueue queue = instance.account("acme").queue("orders");

    Worker worker(int backlog, int visibilitySeconds, double perSecond, BiConsumer<Worker, Delivery> habit) {
        queue.change(Attributes.defaults().visibility(visibilitySeconds));
        queue.fill(backlog);
        return new Worker(cluster, queue, "worker", perSecond, habit);
    }

    /** A consumer that was just marked by count. */
    Worker markedWorker(int backlog, int visibilitySeconds) {
        Worker worker = worker(backlog, visibilitySeconds, 1000, Worker::neverDelete);
        Worker.run(6000, 200, worker);
        assertThat(worker.status().reason()).isEqualTo(ConsumerStatus.Reason.COUNT);
        return worker;
    }

    static long receivedDuring(long millis, int tickMillis, Worker... workers) {
        long before = workers[0].received();
        Worker.run(millis, tickMillis, workers);
        return workers[0].received() - before;
    }

    /** How often any consumer has been marked. */
    long marks() {
        return cluster.database().number("SELECT count(*) FROM change WHERE after LIKE 'marked%'");
    }
}
