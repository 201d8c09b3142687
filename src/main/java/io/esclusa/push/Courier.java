package io.esclusa.push;

import com.github.benmanes.caffeine.cache.Cache;
import io.esclusa.loop.Caches;
import io.esclusa.loop.Loop;
import io.esclusa.message.Message;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jboss.logging.Logger;

/** Makes one attempt at one leased message, and says what is to become of it. */
final class Courier {
    private static final Logger LOG = Logger.getLogger(Courier.class);

    private final Loop loop;
    private final Transport transport;
    private final RandomGenerator random = new SplittableRandom();
    private final Cache<String, Boolean> loggedLately;

    Courier(Loop loop, Transport transport) {
        this.loop = loop;
        this.transport = transport;
        loggedLately = Caches.expiring(loop, Duration.ofMinutes(1));
    }

    /** It never fails, and completes on the loop. */
    Future<Verdict> push(Turn turn, Turn.Report report, Message message) {
        Target target = report.target();
        if (loop.millis() - turn.startMillis > Turn.MARGIN_MILLIS / 2) {
            // The push could outlast its lease, and so exceed the concurrency.
            return Future.succeededFuture(new Verdict(Verdict.Kind.UNSENT));
        }
        if (target.rules().isExpired(message, report.now())) {
            return Future.succeededFuture(new Verdict(Verdict.Kind.EXPIRED));
        }
        Promise<Verdict> verdict = Promise.promise();
        loop.submit(() -> transport.send(
                        target.url(), target.timeoutSeconds(), target.rules().pack(message)))
                .onComplete(outcome ->
                        loop.execute(() -> verdict.complete(judge(target, outcome, message.dequeueCount()))));
        return verdict.future();
    }

    private Verdict judge(Target target, AsyncResult<Transport.Answer> outcome, int attempts) {
        if (outcome.failed()) {
            log(target, String.valueOf(outcome.cause().getMessage()));
            return target.rules().afterFailure(attempts, random);
        }
        Verdict verdict = target.judge(outcome.result(), attempts, random);
        if (verdict.kind() != Verdict.Kind.DELIVERED) {
            log(target, "It answered " + outcome.result().status() + ".");
        }
        return verdict;
    }

    private void log(Target target, String cause) {
        String label = target.rules().label();
        if (loggedLately.asMap().putIfAbsent(label, true) == null) {
            LOG.warnf("A push of the %s to %s failed: %s", label, target.url(), cause);
        }
    }
}
