package io.esclusa.bench;

import static java.lang.System.out;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.ClusterStatus;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.SlowStore;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The elastic limit and load shedding on the real clock, with default settings. It takes under two minutes. */
public final class Capacity {
    private static final String QUEUE = "q";
    private static final String BODY = "x".repeat(256);
    private static final int QUOTA = 1000;
    private static final int NO_QUOTA = 10_000_000;

    /** The slowed store gives an instance a capacity of 500 sends a second, which one machine can exceed fivefold. */
    private static final int SLOW_MILLIS_PER_MESSAGE = 2;

    private final Instance a;

    private Capacity(Instance a) {
        this.a = a;
    }

    public static void main(String[] args) throws Exception {
        Database database = Database.fresh();
        try (Cluster cluster = new Cluster(
                database,
                List.of(Launch.on(database).start(), Launch.on(database).start()))) {
            Capacity bench = new Capacity(cluster.a());
            bench.saturation();
            SlowStore store = new SlowStore(database);
            bench.elasticLimit(store);
            store.takeMillis(0, SLOW_MILLIS_PER_MESSAGE);
            bench.scaleOut(cluster.b());
            bench.fiveTimesTheCapacity();
        }
        System.exit(0);
    }

    private void saturation() {
        Request send = sendOf(account(NO_QUOTA));
        out.printf("%s, cold, 1,000 connections: %s%n", Product.form(), closedLoop(1000, send, 10));
        out.printf("warm, 128 connections: %s%n", closedLoop(128, send, 3));
        out.printf("warm, 1,000 connections: %s%n", closedLoop(1000, send, 3));
    }

    private void elasticLimit(SlowStore store) throws InterruptedException {
        Account account = account(QUOTA);
        secondsUntil(account, 2 * QUOTA);
        try (OpenLoop load = new OpenLoop(a.endpoint(), sendOf(account), 0)) {
            for (int step = 1; step <= 3; step++) {
                load.setRate(QUOTA * step / 2.0);
                Thread.sleep(step * 800L);
            }
            out.printf("quota %d, ramp to 1.5 times it: %s%n", QUOTA, load.take());
            load.setRate(3 * QUOTA);
            out.printf("3 times the quota: %s%n", settled(load, 3, 3));

            load.setRate(0.9 * QUOTA);
            store.takeMillis(50, 0);
            out.printf("database slowed by 50 ms: %s%n", secondsUntil(account, QUOTA));
            Thread.sleep(1000);
            store.heal();
            out.printf("database healed: %s%n", secondsUntil(account, 2 * QUOTA));
        }
    }

    private void scaleOut(Instance b) throws InterruptedException {
        Account account = account(QUOTA);
        try (OpenLoop onA = new OpenLoop(a.endpoint(), sendOf(account), 650);
                OpenLoop onB = new OpenLoop(b.endpoint(), sendOf(account), 0)) {
            out.printf("650/s on an instance that can do 500: %s%n", secondsUntil(account, QUOTA));
            onA.setRate(325);
            onB.setRate(325);
            out.printf("a second instance takes half: %s%n", secondsUntil(account, 2 * QUOTA));
        }
    }

    private void fiveTimesTheCapacity() throws IOException, InterruptedException {
        Request quiet = sendOf(account(QUOTA));
        Request send = sendOf(account(NO_QUOTA));
        long peak = closedLoop(128, send, 4).servedPerSecond();
        try (OpenLoop load = new OpenLoop(a.endpoint(), send, 5.0 * peak)) {
            Outcomes.Span span = settled(load, 7, 5);
            long useful = span.servedPerSecondWithin(Duration.ofSeconds(1));
            out.printf("5 times a peak of %d/s: %s; within 1 s: %d%% of the peak%n", peak, span, 100 * useful / peak);
            fiftyASecond(quiet, 2);
            out.printf("quiet account, beside that flood: %s%n", fiftyASecond(quiet, 3));
        }
    }

    private static Outcomes.Span settled(OpenLoop load, int settleSeconds, int seconds) throws InterruptedException {
        Thread.sleep(1000L * settleSeconds);
        load.take();
        Thread.sleep(1000L * seconds);
        return load.take();
    }

    /** Watches the limit in force until it gets there, and counts the steps that it takes the other way. */
    private String secondsUntil(Account account, double wanted) throws InterruptedException {
        long startNanos = System.nanoTime();
        int stepsBack = 0;
        double limit = ClusterStatus.limitInForce(a.operator(), account);
        double first = limit;
        while (limit != wanted && System.nanoTime() - startNanos < 15e9) {
            Thread.sleep(100);
            double next = ClusterStatus.limitInForce(a.operator(), account);
            stepsBack += Math.abs(next - wanted) > Math.abs(limit - wanted) ? 1 : 0;
            limit = next;
        }
        return "limit from %.0f to %.0f in %.1f s, %d steps back"
                .formatted(first, limit, (System.nanoTime() - startNanos) / 1e9, stepsBack);
    }

    private Outcomes.Span closedLoop(int connections, Request request, int seconds) {
        try (Load load = new Load(connections, a.endpoint())) {
            Outcomes outcomes = new Outcomes();
            Wait.of(load.runFor(Duration.ofSeconds(seconds), link -> outcomes.count(link.sendAsync(request))));
            return outcomes.take();
        }
    }

    /** On this thread, since the flood's would add its own delays. */
    private Outcomes.Span fiftyASecond(Request request, int seconds) throws IOException, InterruptedException {
        Outcomes outcomes = new Outcomes();
        long startNanos = System.nanoTime();
        for (int call = 0; call < 50 * seconds; call++) {
            TimeUnit.NANOSECONDS.sleep(startNanos + call * 20_000_000L - System.nanoTime());
            outcomes.count(Future.succeededFuture(sendBlocking(request)));
        }
        return outcomes.take();
    }

    private Reply sendBlocking(Request request) throws IOException {
        long startNanos = System.nanoTime();
        HttpURLConnection http = (HttpURLConnection)
                URI.create(a.endpoint().url() + request.target()).toURL().openConnection();
        request.headers().forEach(http::setRequestProperty);
        http.setDoOutput(true);
        http.getOutputStream().write(request.body().getBytes());
        try (InputStream body = http.getResponseCode() < 400 ? http.getInputStream() : http.getErrorStream()) {
            String text = new String(body.readAllBytes(), UTF_8);
            return new Reply(http.getResponseCode(), null, text, Duration.ofNanos(System.nanoTime() - startNanos));
        }
    }

    private Account account(int tps) {
        Account account = a.operator().newAccount();
        a.operator().succeed("PUT", "/admin/accounts/" + account.name() + "/quota", Json.of("{'tps':%s}", tps));
        a.mns(account).createQueue(QUEUE);
        return account;
    }

    private Request sendOf(Account account) {
        return a.mns(account).sendRequest(QUEUE, BODY);
    }
}
