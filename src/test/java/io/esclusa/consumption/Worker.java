package io.esclusa.consumption;

import static io.esclusa.rig.Futures.await;

import io.esclusa.command.BatchDeleteMessage;
import io.esclusa.command.ChangeMessageVisibility;
import io.esclusa.command.ReceiveMessages;
import io.esclusa.message.Batches;
import io.esclusa.message.Delivery;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.TestQueue;
import io.esclusa.rig.Traffic;
import io.esclusa.throttle.Throttled;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A simulated consumer: it asks for messages at a steady rate, and treats each by a habit. */
final class Worker {
    private final Cluster cluster;
    private final TestQueue queue;
    private final String id;
    private final List<Client> routes = new ArrayList<>();
    private final TreeMap<Long, List<String>> deletes = new TreeMap<>();
    private final TreeMap<Long, List<Runnable>> plans = new TreeMap<>();
    private final List<Throttled> refusals = new ArrayList<>();
    private BiConsumer<Worker, Delivery> habit;
    private double perSecond;
    private double owed;
    private long received;
    private int calls;

    Worker(Cluster cluster, TestQueue queue, String id, double perSecond, BiConsumer<Worker, Delivery> habit) {
        this.cluster = cluster;
        this.queue = queue;
        this.id = id;
        this.perSecond = perSecond;
        this.habit = habit;
        routes.add(queue.client());
    }

    static void neverDelete(Worker worker, Delivery delivery) {}

    static void deleteAtOnce(Worker worker, Delivery delivery) {
        worker.deleteIn(0, delivery);
    }

    /** Runs the workers side by side, in ticks. */
    static void run(long millis, int tickMillis, Worker... workers) {
        Traffic traffic = new Traffic(workers[0].cluster, tickMillis);
        for (Worker worker : workers) {
            traffic.add(1000.0 / tickMillis, () -> worker.tick(tickMillis));
        }
        traffic.run(millis);
    }

    void use(Instance... instances) {
        routes.clear();
        Stream.of(instances).map(queue.client()::on).forEach(routes::add);
    }

    void change(double newPerSecond, BiConsumer<Worker, Delivery> newHabit) {
        perSecond = newPerSecond;
        habit = newHabit;
    }

    void deleteIn(long millis, Delivery delivery) {
        deletes.computeIfAbsent(cluster.now() + millis, due -> new ArrayList<>())
                .add(delivery.lease().receiptHandle());
    }

    void changeVisibilityIn(long millis, Delivery delivery, int seconds) {
        plans.computeIfAbsent(cluster.now() + millis, due -> new ArrayList<>())
                .add(() -> route().start(new ChangeMessageVisibility(
                        queue.name(), delivery.lease().receiptHandle(), seconds)));
    }

    Future<List<Delivery>> ask(int wanted, int waitSeconds) {
        return route().start(new ReceiveMessages(queue.name(), wanted, waitSeconds, id))
                .onSuccess(deliveries -> {
                    received += deliveries.size();
                    deliveries.forEach(delivery -> habit.accept(this, delivery));
                })
                .onFailure(failure -> {
                    if (failure instanceof Throttled throttled) {
                        refusals.add(throttled);
                    }
                });
    }

    long received() {
        return received;
    }

    List<Throttled> refusals() {
        return refusals;
    }

    ConsumerStatus status() {
        return await(queue.client()
                        .instance()
                        .engine()
                        .operator()
                        .consumers()
                        .list(queue.client().caller().account()))
                .stream()
                .filter(status -> status.consumerId().equals(id))
                .findFirst()
                .orElseThrow();
    }

    private void tick(int tickMillis) {
        for (List<String> handles : take(deletes)) {
            for (int i = 0; i < handles.size(); i += Batches.MAX_SIZE) {
                route().start(new BatchDeleteMessage(
                        queue.name(), handles.subList(i, Math.min(handles.size(), i + Batches.MAX_SIZE))));
            }
        }
        take(plans).forEach(due -> due.forEach(Runnable::run));
        owed += perSecond * tickMillis / 1000;
        while (owed > 0.999_999) {
            int wanted = (int) Math.min(Batches.MAX_SIZE, owed + 1e-6);
            owed -= wanted;
            ask(wanted, 0);
        }
    }

    private <T> List<T> take(NavigableMap<Long, T> schedule) {
        Map<Long, T> due = schedule.headMap(cluster.now(), true);
        List<T> taken = List.copyOf(due.values());
        due.clear();
        return taken;
    }

    private Client route() {
        return routes.get(calls++ % routes.size());
    }
}
