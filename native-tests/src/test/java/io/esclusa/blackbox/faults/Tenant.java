package io.esclusa.blackbox.faults;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Link;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Xml;
import io.esclusa.blackbox.faults.Recorder.Held;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** An account with one queue, and producers and consumers at work on it through every instance and both interfaces. */
final class Tenant implements AutoCloseable {
    private static final int MAX_BATCH = 16;
    private static final int LARGE_BODY_BYTES = 4000;
    private static final int IDLE_MILLIS = 10;

    final int tps;
    final Recorder recorder = new Recorder();

    private final Plan plan;
    private final SplittableRandom random;
    private final MnsClient mns;
    private final List<Api> apis;
    private final List<Load> loads = new ArrayList<>();
    private final List<Future<Void>> producing = new ArrayList<>();
    private final List<Future<Void>> consuming = new ArrayList<>();
    private final long startMillis = Span.now();
    private long numbered;
    private volatile boolean disturbing = true;
    private volatile boolean open = true;

    /** Starts the traffic. Each instance gets this many producers, twice as many consumers, and one that dawdles. */
    Tenant(List<Instance> instances, int tps, int connections, Plan plan) {
        this.tps = tps;
        this.plan = plan;
        random = new SplittableRandom(plan.seed() + tps);
        Instance first = instances.get(0);
        Account account = first.operator().newAccount();
        first.operator().capQuota(account, tps);
        // The guard would rightly slow consumers whose leases a fault lets lapse by the thousand.
        first.operator().succeed("PUT", "/admin/accounts/" + account.name() + "/guard", Json.of("{'mode':'OBSERVE'}"));
        mns = first.mns(account);
        mns.createQueue(Api.QUEUE, Xml.tag("VisibilityTimeout", Recorder.LEASE_SECONDS));
        apis = List.of(new MnsApi(mns), new FunctionsApi(first.functions(account)));

        Endpoint[] endpoints = instances.stream().map(Instance::endpoint).toArray(Endpoint[]::new);
        // Later turns follow on the clients' thread, so the first must start there too.
        Wait.of(Future.<Void>future(started -> Endpoint.VERTX.runOnContext(now -> {
            producing.add(load(connections, endpoints).runWhile(() -> disturbing, this::produce));
            producing.add(load(1, endpoints).runWhile(() -> disturbing, this::dawdle));
            consuming.add(load(2 * connections, endpoints).runWhile(() -> open, this::consume));
            started.complete();
        })));
    }

    void stopSending() {
        disturbing = false;
    }

    /** Once sending has stopped, lets the consumers go on until the queue counts no message in any state. */
    History drain() {
        Wait.of(Future.all(producing));
        Wait.until("the queue is empty", () -> {
            Reply reply = mns.call("GET", "/queues/" + Api.QUEUE);
            return reply.status() == 200
                    && Stream.of("ActiveMessages", "InactiveMessages", "DelayMessages")
                            .allMatch(count -> reply.xml().number(count) == 0);
        });
        open = false;
        Wait.of(Future.all(consuming));
        return recorder.history;
    }

    @Override
    public void close() {
        disturbing = false;
        open = false;
        loads.forEach(Load::close);
    }

    private Load load(int connections, Endpoint[] endpoints) {
        Load load = new Load(connections, endpoints);
        loads.add(load);
        return load;
    }

    private Future<?> produce(Link link) {
        boolean ahead = recorder.sent.get() > plan.messagesPerSecond() * (Span.now() - startMillis) / 1000;
        if (ahead || recorder.backlog() > 2 * Math.min(tps, plan.messagesPerSecond())) {
            return Endpoint.VERTX.timer(IDLE_MILLIS);
        }
        return recorder.send(
                link,
                anyApi(),
                Stream.generate(this::newBody).limit(anyBatchSize()).toList());
    }

    /** Deletes what it receives, except that it now and then hands a message back, or extends its lease first. */
    private Future<?> consume(Link link) {
        return recorder.receive(link, anyApi(), anyBatchSize()).compose(held -> {
            if (held.isEmpty() || random.nextInt(10) > 0) {
                return recorder.delete(link, anyApi(), held).mapEmpty();
            }
            boolean handsBack = random.nextBoolean();
            return recorder.changeVisibility(link, anyApi(), held.get(0), handsBack ? 0 : Recorder.LEASE_SECONDS + 1)
                    .compose(changed -> {
                        List<Held> kept = new ArrayList<>(held.subList(1, held.size()));
                        if (handsBack) {
                            recorder.drop(changed);
                        } else {
                            kept.add(changed);
                        }
                        return recorder.delete(link, anyApi(), kept).mapEmpty();
                    });
        });
    }

    /** Hangs up on a receive, or deletes just as the lease ends, so that the delete races the next delivery. */
    private Future<?> dawdle(Link link) {
        if (random.nextBoolean()) {
            return link.abandon(anyApi().receive(anyBatchSize()), Duration.ofMillis(random.nextInt(5)))
                    .transform(anyEnd -> Endpoint.VERTX.timer(IDLE_MILLIS));
        }
        return recorder.receive(link, anyApi(), anyBatchSize())
                .compose(held -> Endpoint.VERTX
                        .timer(held.isEmpty() ? IDLE_MILLIS : Recorder.LEASE_SECONDS * 1000L - random.nextInt(50))
                        .compose(late -> recorder.delete(link, anyApi(), held).mapEmpty()));
    }

    private String newBody() {
        String body = "message-" + tps + "-" + numbered++ + "-" + Long.toHexString(random.nextLong());
        return random.nextInt(500) == 0 ? body + "x".repeat(LARGE_BODY_BYTES) : body;
    }

    private int anyBatchSize() {
        return switch (random.nextInt(4)) {
            case 0 -> 1;
            case 1 -> random.nextInt(2, MAX_BATCH);
            default -> MAX_BATCH;
        };
    }

    private Api anyApi() {
        return apis.get(random.nextInt(apis.size()));
    }
}
