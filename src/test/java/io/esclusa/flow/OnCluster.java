package io.esclusa.flow;

import io.esclusa.call.Call;
import io.esclusa.call.Hangup;
import io.esclusa.call.Operation;
import io.esclusa.command.Command;
import io.esclusa.command.Services;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two instances and an account, and a log of when each request that a test makes is answered. */
abstract class OnCluster {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    final Instance a = cluster.start();
    final Instance b = cluster.start();
    final Client acme = a.account("acme");

    private final List<Answer> answers = Collections.synchronizedList(new ArrayList<>());
    private final AtomicInteger offered = new AtomicInteger();

    /** Times are since the start of the test. {@code number} counts the requests in order of arrival. */
    record Answer(int number, long arrivedMillis, long answeredMillis, Throwable failure) {}

    /** A request that does nothing once it is admitted. */
    record Probe(Operation operation, String resource) implements Command<Void> {
        static final Probe SEND = to("orders");

        static Probe to(String queue) {
            return new Probe(Operation.SEND_MESSAGE, queue);
        }

        @Override
        public Future<Void> run(Call call, Services services) {
            return Future.succeededFuture();
        }
    }

    Hangup offer(Client client, Command<?> command) {
        int number = offered.getAndIncrement();
        long arrived = elapsed();
        Hangup hangup = client.newHangup();
        client.start(command, hangup)
                .onComplete(done -> answers.add(new Answer(number, arrived, elapsed(), done.cause())));
        return hangup;
    }

    /** Offers the requests at one instant, and lets those that need not wait be answered. */
    List<Hangup> burst(Client client, Command<?> command, int count) {
        List<Hangup> hangups = cluster.onLoop(
                () -> Stream.generate(() -> offer(client, command)).limit(count).toList());
        cluster.settle();
        return hangups;
    }

    /** How many of a burst pass at once. */
    int passing(Client client, Command<?> command, int count) {
        int before = passed().size();
        burst(client, command, count);
        return passed().size() - before;
    }

    List<Answer> passed() {
        return List.copyOf(answers).stream()
                .filter(answer -> answer.failure() == null)
                .toList();
    }

    List<Long> passTimes() {
        return passed().stream().map(Answer::answeredMillis).toList();
    }

    long passedBetween(long fromMillis, long untilMillis) {
        return passTimes().stream()
                .filter(at -> at >= fromMillis && at < untilMillis)
                .count();
    }

    List<Answer> refused() {
        return List.copyOf(answers).stream()
                .filter(answer -> answer.failure() instanceof RuleRefused)
                .toList();
    }

    RuleRefused lastRefusal() {
        return (RuleRefused) refused().get(refused().size() - 1).failure();
    }

    static List<Long> every(long stepMillis, long fromMillis, int count) {
        return LongStream.range(0, count)
                .mapToObj(i -> fromMillis + i * stepMillis)
                .toList();
    }

    private long elapsed() {
        return cluster.now() - Cluster.START_MILLIS;
    }
}
