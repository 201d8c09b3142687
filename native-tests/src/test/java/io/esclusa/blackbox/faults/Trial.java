package io.esclusa.blackbox.faults;

import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One run: traffic, faults, a drain, and the checker's verdict. One account has room, and one is always over its quota. */
record Trial(List<Fault> faults, History roomy, History capped, List<Violation> violations, Duration took) {
    private static final int ROOMY_TPS = 1_000_000;
    private static final int CAPPED_TPS = 50;

    static Trial run(Rig rig, Plan plan) {
        long startMillis = Span.now();
        List<Fault> faults = new ArrayList<>();
        try (Tenant roomy = new Tenant(rig.instances, ROOMY_TPS, 2, plan);
                Tenant capped = new Tenant(rig.instances, CAPPED_TPS, 1, plan)) {
            Random random = new Random(plan.seed());
            for (int i = 0; i < plan.rounds(); i++) {
                List<Fault> round = Fault.round(random, Rig.INSTANCES);
                inflict(round, rig, () -> awaitMore(roomy.recorder.deleted, plan.messagesBeforeAFault()));
                faults.addAll(round);
                System.out.printf("%d faults, %,d messages%n", faults.size(), roomy.recorder.sent.get());
            }
            awaitMore(roomy.recorder.sent, plan.messages() - roomy.recorder.sent.get());
            rig.instances.forEach(Instance::awaitReady);
            Stream.of(roomy, capped).forEach(Tenant::stopSending);
            List<Violation> violations = new ArrayList<>();
            for (Tenant tenant : List.of(roomy, capped)) {
                violations.addAll(
                        Checker.check(tenant.drain(), new QuotaBound(tenant.tps, Rig.INSTANCES, rig.crashes)));
            }
            return new Trial(
                    faults,
                    roomy.recorder.history,
                    capped.recorder.history,
                    violations,
                    Duration.ofMillis(Span.now() - startMillis));
        }
    }

    long sends(Outcome outcome) {
        return Stream.of(roomy, capped)
                .flatMap(history -> history.sends.values().stream())
                .filter(outcome::equals)
                .count();
    }

    long deliveries(Predicate<History.Delivery> which) {
        return Stream.of(roomy, capped)
                .flatMap(history -> history.deliveries.stream())
                .filter(which)
                .count();
    }

    @Override
    public String toString() {
        return """
                %d faults in %d s, and %d violations
                sends: %,d acknowledged, %,d refused, %,d unknown
                deliveries: %,d, of which %,d repeated
                deletes: %,d acknowledged, %,d unknown""".formatted(
                        faults.size(),
                        took.toSeconds(),
                        violations.size(),
                        sends(Outcome.ACKNOWLEDGED),
                        sends(Outcome.REFUSED),
                        sends(Outcome.UNKNOWN),
                        deliveries(delivery -> true),
                        deliveries(delivery -> delivery.dequeueCount() > 1),
                        deliveries(delivery -> delivery.deletion() == Outcome.ACKNOWLEDGED),
                        deliveries(delivery -> delivery.deletion() == Outcome.UNKNOWN));
    }

    private static void inflict(List<Fault> round, Rig rig, Runnable awaitTraffic) {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            CompletableFuture.allOf(Stream.of(Fault.Part.values())
                            .map(part -> CompletableFuture.runAsync(
                                    () -> round.stream()
                                            .filter(fault -> fault.kind().part == part)
                                            .forEach(fault -> {
                                                awaitTraffic.run();
                                                rig.inflict(fault);
                                            }),
                                    threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } finally {
            threads.shutdown();
        }
    }

    private static void awaitMore(AtomicLong count, long more) {
        long wanted = count.get() + more;
        while (count.get() < wanted) {
            long before = count.get();
            Wait.until("messages flow", () -> count.get() > before);
        }
    }
}
