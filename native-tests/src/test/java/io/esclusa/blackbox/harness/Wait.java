package io.esclusa.blackbox.harness;

import io.vertx.core.Future;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits on conditions, with a limit that only a fault reaches, however busy the machine is. */
public final class Wait {
    public static final Duration LIMIT = Duration.ofSeconds(90);

    private Wait() {}

    public static void until(String what, Callable<Boolean> condition) {
        patiently(what).until(condition);
    }

    /** Asks until the answer is the wanted one, and returns it. */
    public static <T> T until(String what, Callable<T> question, Predicate<? super T> wanted) {
        return patiently(what).until(question, wanted);
    }

    public static <T> T of(Future<T> result) {
        return Unchecked.get(
                () -> result.toCompletionStage().toCompletableFuture().get(LIMIT.toSeconds(), TimeUnit.SECONDS));
    }

    private static ConditionFactory patiently(String what) {
        return Awaitility.await(what)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(LIMIT);
    }
}
