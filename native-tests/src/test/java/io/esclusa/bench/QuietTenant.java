package io.esclusa.bench;

import io.esclusa.bench.load.Conversation;
import io.esclusa.bench.load.Driver;
import io.esclusa.bench.load.Repeat;
import io.esclusa.bench.load.Score;
import io.esclusa.bench.load.Shape;
import io.esclusa.bench.peers.Esclusa;
import io.esclusa.blackbox.harness.Product;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** What one account's flood does to another that sends 50 messages a second. A 429 for either ends the benchmark. */
public final class QuietTenant {
    private static final Duration RUN = Duration.ofSeconds(15);
    private static final Duration SETTLING = Duration.ofSeconds(3);

    private QuietTenant() {}

    public static void main(String[] arguments) {
        Shape flood = Shape.SINGLES.withConnections(1000);
        try (Esclusa esclusa = new Esclusa(Product.form(), 1)) {
            Esclusa.Place place = esclusa.placesFor(Shape.SINGLES).get(0);
            Repeat send =
                    new Repeat(place.dialect(Esclusa.Way.MNS).send(Shape.SINGLES.body(), 1, new Shape.Kind(8, 0)), 201);
            List<Driver.Line> quiet =
                    List.of(new Driver.Line(esclusa.cluster().a().endpoint().port(), fiftyASecond(send)));
            CompletableFuture<Score> warming = CompletableFuture.supplyAsync(() -> Driver.run(quiet, RUN));
            esclusa.warmUp(flood);
            warming.join();

            CompletableFuture<Score> flooding =
                    CompletableFuture.supplyAsync(() -> esclusa.run(flood, RUN.plus(SETTLING)));
            Driver.run(quiet, SETTLING);
            Score beside = Driver.run(quiet, RUN);
            Score flooded = flooding.join();
            Score alone = Driver.run(quiet, RUN);

            System.out.printf("alone: p50 %.1f ms, p99 %.1f ms%n", alone.p50Millis(), alone.p99Millis());
            System.out.printf("beside the flood: p50 %.1f ms, p99 %.1f ms%n", beside.p50Millis(), beside.p99Millis());
            System.out.println("the flood's message lives: " + flooded);
        }
        System.exit(0);
    }

    private static Conversation fiftyASecond(Repeat send) {
        long intervalNanos = 20_000_000;
        return new Conversation() {
            @Override
            public byte[] next(boolean closing) {
                LockSupport.parkNanos(intervalNanos - Math.floorMod(System.nanoTime(), intervalNanos));
                return send.next(closing);
            }

            @Override
            public int answered(int status, String body) {
                return send.answered(status, body);
            }
        };
    }
}
