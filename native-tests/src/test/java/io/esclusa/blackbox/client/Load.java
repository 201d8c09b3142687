package io.esclusa.blackbox.client;

import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Many keep-alive connections, each of which takes one turn after another, all on one thread. */
public final class Load implements AutoCloseable {
    /** One turn of one connection: a request, or several. A failure ends the connection's run, and fails the load. */
    public interface Turn {
        Future<?> take(Link link);
    }

    private final List<Link> links;

    /** Opens this many connections to each endpoint. */
    public Load(int connections, Endpoint... endpoints) {
        links = Arrays.stream(endpoints)
                .flatMap(endpoint -> Stream.generate(endpoint::connect).limit(connections))
                .toList();
    }

    /** Sends the request this many times in all, and returns every reply. */
    public List<Reply> send(int times, Request request) {
        List<Reply> replies = Collections.synchronizedList(new ArrayList<>());
        Wait.of(run(times, link -> link.sendAsync(request).map(replies::add)));
        return replies;
    }

    /** Takes this many turns in all. */
    public Future<Void> run(int turns, Turn turn) {
        AtomicInteger left = new AtomicInteger(turns);
        return runWhile(() -> left.getAndDecrement() > 0, turn);
    }

    public Future<Void> runFor(Duration duration, Turn turn) {
        long endNanos = System.nanoTime() + duration.toNanos();
        return runWhile(() -> System.nanoTime() - endNanos < 0, turn);
    }

    /** Completes when every connection has finished its last turn. */
    public Future<Void> runWhile(BooleanSupplier goOn, Turn turn) {
        return Future.join(links.stream()
                        .map(link -> Future.<Void>future(done -> repeat(link, goOn, turn, done)))
                        .toList())
                .mapEmpty();
    }

    @Override
    public void close() {
        Wait.of(Future.join(links.stream().map(Link::hangUp).toList()));
    }

    private static void repeat(Link link, BooleanSupplier goOn, Turn turn, Promise<Void> done) {
        if (goOn.getAsBoolean()) {
            Future.succeededFuture(link)
                    .compose(turn::take)
                    .onComplete(taken -> repeat(link, goOn, turn, done), done::fail);
        } else {
            done.complete();
        }
    }
}
