package io.esclusa.bench;

import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRuleManager;
import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How near to its threshold a flow rule's rate is on a real clock, beside Sentinel's. Callers ask again as soon as they
 * are answered: Esclusa's over HTTP, Sentinel's as threads in this process.
 */
public final class Pacing {
    private static final double SLOW_QPS = 0.2;
    private static final List<Double> FAST_QPS = List.of(999.0, 1001.0, 1500.0, 2001.0, 20_000.0);
    private static final List<String> EFFECTS = List.of("FAST_FAILURE", "WAITING_IN_LINE");
    private static final List<String> LIMITERS = List.of("INSTANCE", "CLUSTER", "Sentinel");

    private final Instance server;
    private final Account account;
    private final List<FlowRule> sentinelRules = new ArrayList<>();

    private record Trial(double qps, String effect, String limiter) {
        boolean isLine() {
            return effect.equals("WAITING_IN_LINE");
        }

        boolean isSlow() {
            return qps == SLOW_QPS;
        }

        int callers() {
            return isSlow() ? 2 : isLine() ? 128 : 32;
        }

        int timeoutMs() {
            return isSlow() ? 15_000 : 500;
        }

        /** Long enough for fast failure's first burst to be spent. */
        Duration lead() {
            return Duration.ofMillis((isSlow() || isLine()) ? 500 : qps > 10_000 ? 4000 : 1000);
        }

        Duration length() {
            return lead().plusSeconds(isSlow() ? 15 : 2);
        }

        String name() {
            return (qps + "-" + effect + "-" + limiter).replaceAll("[._]", "-");
        }
    }

    private Pacing(Cluster cluster) {
        server = cluster.a();
        account = cluster.newAccount();
    }

    public static void main(String[] arguments) {
        System.setProperty("csp.sentinel.log.dir", "target/logs/sentinel");
        try (Cluster cluster = Cluster.start(1, launch -> launch)) {
            new Pacing(cluster).run();
        }
        // Sentinel leaves threads running.
        System.exit(0);
    }

    private void run() {
        // The slow trials share their time with the warm-up of the compilers.
        Map<Trial, CompletableFuture<Double>> slow = trials(SLOW_QPS)
                .collect(Collectors.toMap(
                        trial -> trial,
                        trial -> CompletableFuture.supplyAsync(() -> rate(trial), task -> new Thread(task).start())));
        trials(15_000).forEach(this::rate);

        System.out.printf("%-8s %-16s %20s %20s %20s%n", "QPS", "effect", "per instance", "per cluster", "Sentinel");
        report(SLOW_QPS, trial -> slow.get(trial).join());
        FAST_QPS.forEach(qps -> report(qps, this::rate));
    }

    private static Stream<Trial> trials(double qps) {
        return EFFECTS.stream().flatMap(effect -> LIMITERS.stream().map(limiter -> new Trial(qps, effect, limiter)));
    }

    private static void report(double qps, Function<Trial, Double> rateOf) {
        for (String effect : EFFECTS) {
            System.out.printf("%-8s %-16s", qps, effect);
            for (String limiter : LIMITERS) {
                try {
                    double rate = rateOf.apply(new Trial(qps, effect, limiter));
                    System.out.printf(" %10.2f (%+6.2f%%)", rate, 100 * (rate / qps - 1));
                } catch (CompletionException failed) {
                    System.out.printf(" %20s", failed.getCause());
                }
            }
            System.out.println();
        }
    }

    private double rate(Trial trial) {
        List<Long> passNanos = Collections.synchronizedList(new ArrayList<>());
        Runnable passed = () -> passNanos.add(System.nanoTime());
        long startNanos = trial.limiter().equals("Sentinel") ? askSentinel(trial, passed) : askEsclusa(trial, passed);
        long[] measured = passNanos.stream()
                .mapToLong(at -> at - startNanos)
                .filter(at ->
                        at >= trial.lead().toNanos() && at < trial.length().toNanos())
                .sorted()
                .toArray();
        if (trial.isSlow() && measured.length > 1) {
            // So few pass that the edges of the window would decide a count.
            return (measured.length - 1) * 1e9 / (double) (measured[measured.length - 1] - measured[0]);
        }
        return measured.length
                * 1e9
                / (double) trial.length().minus(trial.lead()).toNanos();
    }

    private long askEsclusa(Trial trial, Runnable passed) {
        server.operator()
                .succeed(
                        "PUT",
                        "/admin/flow-rules/" + trial.name(),
                        Json.of(
                                "{'application':'%s','interface':'*','qps':%s,'effect':'%s','timeoutMs':%s,'scope':'%s'}",
                                trial.name(), trial.qps(), trial.effect(), trial.timeoutMs(), trial.limiter()));
        Request question = Request.of("GET", "/forward-auth/" + trial.name())
                .with("Authorization", account.basicAuthorization())
                .with("X-Forwarded-Uri", "/");
        try (Load load = new Load(trial.callers(), server.endpoint())) {
            long startNanos = System.nanoTime();
            Wait.of(load.runFor(
                    trial.length(),
                    link -> link.sendAsync(question).compose(reply -> {
                        if (reply.status() != 429) {
                            reply.expect(200);
                            passed.run();
                        }
                        return trial.isSlow() ? Endpoint.VERTX.timer(5) : Future.succeededFuture();
                    })));
            return startNanos;
        }
    }

    private long askSentinel(Trial trial, Runnable passed) {
        addSentinelRule(trial);
        long startNanos = System.nanoTime();
        Runnable caller = () -> {
            while (System.nanoTime() - startNanos < trial.length().toNanos()) {
                try {
                    SphU.entry(trial.name()).exit();
                    passed.run();
                } catch (BlockException refused) {
                    // Threads that only spin would starve one another, which no round trip does.
                    LockSupport.parkNanos(trial.isSlow() ? 5_000_000 : 100_000);
                }
            }
        };
        Stream.generate(() -> CompletableFuture.runAsync(caller, task -> new Thread(task).start()))
                .limit(trial.callers())
                .toList()
                .forEach(CompletableFuture::join);
        return startNanos;
    }

    private synchronized void addSentinelRule(Trial trial) {
        FlowRule rule = new FlowRule(trial.name())
                .setCount(trial.qps())
                .setMaxQueueingTimeMs(trial.timeoutMs())
                .setControlBehavior(
                        trial.isLine()
                                ? RuleConstant.CONTROL_BEHAVIOR_RATE_LIMITER
                                : RuleConstant.CONTROL_BEHAVIOR_DEFAULT);
        FlowRuleManager.loadRules(
                Stream.concat(sentinelRules.stream(), Stream.of(rule)).toList());
        sentinelRules.add(rule);
    }
}
