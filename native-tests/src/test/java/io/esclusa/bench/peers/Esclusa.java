package io.esclusa.bench.peers;

import io.esclusa.bench.load.Calls;
import io.esclusa.bench.load.Dialect;
import io.esclusa.bench.load.Driver;
import io.esclusa.bench.load.FunctionsDialect;
import io.esclusa.bench.load.Lives;
import io.esclusa.bench.load.MnsDialect;
import io.esclusa.bench.load.OwnDialect;
import io.esclusa.bench.load.Score;
import io.esclusa.bench.load.Shape;
import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Receiver;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Esclusa as a user starts it, with default settings, on a durable PostgreSQL. Its quotas are raised, and it may push to loopback. */
public final class Esclusa implements Contender {
    /** Enough for mixed messages that a receive never has to wait for a delay. */
    private static final int MIXED_BACKLOG = 20_000;

    private final String name;
    private final Cluster cluster;

    private final Map<Shape, List<Place>> places = new HashMap<>();

    /** An interface of the product. */
    public enum Way {
        MNS,
        FUNCTIONS,
        EVENTS
    }

    /** A queue, and whose it is. */
    public record Place(Account account, String queue) {
        public OwnDialect dialect(Way way) {
            return way == Way.MNS
                    ? new MnsDialect(account, queue)
                    : new FunctionsDialect(account, queue, way == Way.EVENTS);
        }
    }

    /** The form is {@code jar} or {@code native}. */
    public Esclusa(String form, int instances) {
        this(
                "Esclusa, " + form,
                form.equals("jar")
                        ? launcherIn(Product.CHECKOUT.resolve("functions/target"))
                        : Product.command(form, List.of("serve")),
                instances);
    }

    public Esclusa(String name, List<String> command, int instances) {
        this.name = name;
        cluster = Cluster.start(
                instances,
                launch -> Receiver.allowed(launch).running(command).with("JAVA_HOME", System.getProperty("java.home")));
    }

    /** The release's start script, which has the JVM's options. */
    public static List<String> launcherIn(Path home) {
        return List.of(home.resolve("bin/esclusa").toString(), "serve");
    }

    public Cluster cluster() {
        return cluster;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Score run(Shape shape, Duration time) {
        return run(Way.MNS, shape, time);
    }

    public Score run(Way way, Shape shape, Duration time) {
        List<Dialect> queues = placesFor(shape).stream()
                .<Dialect>map(place -> place.dialect(way))
                .toList();
        return Driver.run(Lives.lines(shape, queues, ports()), time);
    }

    public List<Integer> ports() {
        return cluster.instances().stream()
                .map(instance -> instance.endpoint().port())
                .toList();
    }

    /** The shape's queues, which are made at first use. */
    public List<Place> placesFor(Shape shape) {
        return places.computeIfAbsent(shape, absent -> {
            List<Place> made = makePlaces(shape);
            if (shape.mixed()) {
                made.forEach(place ->
                        fill(place.dialect(Way.MNS).send(shape.body(), 16, new Shape.Kind(16, 0)), MIXED_BACKLOG / 16));
            }
            return made;
        });
    }

    /** New queues, of new accounts. */
    public List<Place> makePlaces(Shape shape) {
        List<Account> accounts =
                Stream.generate(this::newAccount).limit(shape.accounts()).toList();
        return IntStream.range(0, shape.queues())
                .mapToObj(i -> {
                    Place place = new Place(accounts.get(i % accounts.size()), "queue-" + i);
                    cluster.a().mns(place.account()).createQueue(place.queue());

                    return place;
                })
                .toList();
    }

    /** Makes a send this many times. */
    public void fill(byte[] request, int times) {
        Calls.of(times, () -> request).run(ports(), 32, Duration.ofMinutes(10));
    }

    @Override
    public void close() {
        cluster.close();
    }

    private Account newAccount() {
        Account account = cluster.newAccount();
        cluster.a()
                .operator()
                .succeed("PUT", "/admin/accounts/" + account.name() + "/quota", Json.of("{'tps':10000000}"));
        return account;
    }
}
