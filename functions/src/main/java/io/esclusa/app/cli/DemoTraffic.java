package io.esclusa.app.cli;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Makes calls at a steady rate, however slowly they are answered, and counts the answers second by second. */
final class DemoTraffic {
    private static final int MAX_IN_FLIGHT = 128;
    private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Supplier<CompletableFuture<Answer>> call;
    private final int perSecond;
    private final Semaphore room = new Semaphore(MAX_IN_FLIGHT);
    private final List<Timed> answered = new ArrayList<>();

    private record Timed(Answer answer, long millis) {}

    /**
     * The answers that came in one second.
     *
     * @param policy that refused the last refused call, or empty; {@code requestId} is that call's
     */
    @RegisterForReflection
    record Second(
            int passed,
            int refused,
            int failed,
            int received,
            long meanPassMillis,
            long meanRefusalMillis,
            String policy,
            String requestId) {}

    DemoTraffic(int perSecond, Supplier<CompletableFuture<Answer>> call) {
        this.perSecond = perSecond;
        this.call = call;
    }

    Second runOneSecond() {
        long startNanos = System.nanoTime();
        for (int i = 1; i <= perSecond; i++) {
            room.acquireUninterruptibly();
            long sentNanos = System.nanoTime();
            var unused = call.get()
                    .exceptionally(broken -> new Answer(0, Wire.object(), ""))
                    .thenAccept(answer -> count(answer, sentNanos));
            LockSupport.parkNanos(startNanos + SECOND_NANOS * i / perSecond - System.nanoTime());
        }
        return take();
    }

    /** Waits for the calls that are still under way, so that they do not meet the next scene's settings. */
    void finish() {
        room.acquireUninterruptibly(MAX_IN_FLIGHT);
    }

    private synchronized void count(Answer answer, long sentNanos) {
        answered.add(new Timed(answer, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - sentNanos)));
        room.release();
    }

    private synchronized Second take() {
        List<Timed> passed =
                answered.stream().filter(one -> one.answer().succeeded()).toList();
        List<Timed> refused = answered.stream()
                .filter(one -> !one.answer().policy().isEmpty())
                .toList();
        Optional<Answer> last = refused.stream().map(Timed::answer).reduce((earlier, later) -> later);
        Second second = new Second(
                passed.size(),
                refused.size(),
                answered.size() - passed.size() - refused.size(),
                passed.stream()
                        .mapToInt(one -> one.answer().body().path("messages").size())
                        .sum(),
                meanMillis(passed),
                meanMillis(refused),
                last.map(Answer::policy).orElse(""),
                last.map(Answer::requestId).orElse(""));
        answered.clear();
        return second;
    }

    private static long meanMillis(List<Timed> calls) {
        return Math.round(calls.stream().mapToLong(Timed::millis).average().orElse(0));
    }
}
