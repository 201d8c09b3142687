package io.esclusa.capacity;

import io.esclusa.command.Command;
import io.esclusa.loop.Loop;
import io.esclusa.rig.Client;
import io.esclusa.rig.Tally;
import io.esclusa.throttle.Throttled;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** One account's calls of one kind, with their latencies on the moved clock. Read it once the cluster has settled. */
final class Sender {
    private final Client client;
    private final Command<?> command;
    private final Loop loop;
    private Tally tally = new Tally();
    private List<Long> latencies = new ArrayList<>();

    Sender(Client client, Command<?> command) {
        this.client = client;
        this.command = command;
        loop = client.instance().engine().loop();
    }

    Future<?> call() {
        long startMillis = loop.millis();
        return tally.offer(client, command).onSuccess(done -> latencies.add(loop.millis() - startMillis));
    }

    /** Each connection makes its next call when its last is answered, for as long as the condition holds. */
    void loop(int connections, BooleanSupplier goOn) {
        for (int i = 0; i < connections && goOn.getAsBoolean(); i++) {
            loop.execute(() -> call().onComplete(done -> loop.defer(() -> loop(1, goOn))));
        }
    }

    void forget() {
        tally = new Tally();
        latencies = new ArrayList<>();
    }

    List<Throttled> refusals() {
        return tally.refusals();
    }

    long served() {
        return latencies.size();
    }

    long servedWithin(long millis) {
        return latencies.stream().filter(latency -> latency <= millis).count();
    }

    long p99Millis() {
        return latencies.stream().sorted().toList().get(latencies.size() * 99 / 100);
    }
}
