package io.esclusa.bench;

import io.esclusa.bench.load.Score;
import io.esclusa.bench.load.Shape;
import io.esclusa.bench.peers.Contender;
import io.esclusa.bench.peers.ElasticMq;
import io.esclusa.bench.peers.Esclusa;
import io.esclusa.bench.peers.RabbitMq;
import io.esclusa.bench.peers.SqlQueue;
import io.esclusa.blackbox.harness.Product;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Whole message lives per second beside the peers, all on this machine, warmed until steady and run by turns. It takes
 * about a quarter of an hour. The native form and RabbitMQ take part if they are there.
 */
public final class Peers {
    private static final int ROUNDS = 3;
    private static final Duration RUN = Duration.ofSeconds(6);

    private Peers() {}

    public static void main(String[] arguments) {
        List<Contender> ours = new ArrayList<>(List.of(new Esclusa("jar", 1)));
        if (Files.exists(Product.CHECKOUT.resolve("functions/target/esclusa"))) {
            ours.add(new Esclusa("native", 1));
        }
        List<Contender> all = new ArrayList<>(ours);
        all.addAll(List.of(new ElasticMq(), new SqlQueue(128), new SqlQueue(8)));
        if (Files.exists(RabbitMq.SERVER)) {
            all.add(new RabbitMq());
        }
        for (Shape shape : List.of(Shape.SINGLES, Shape.BATCHES)) {
            System.out.printf(
                    "%d-byte messages, %d to a call, %d connections%n",
                    shape.bodyBytes(), shape.batch(), shape.connections());
            all.forEach(contender -> contender.warmUp(shape));
            List<Score> scores = Contender.race(all, shape, ROUNDS, RUN);
            for (int us = 0; us < ours.size(); us++) {
                for (int peer = ours.size(); peer < all.size(); peer++) {
                    System.out.printf(
                            "  %-16s %5.2fx %s%n",
                            all.get(us).name(),
                            scores.get(us).perSecond() / scores.get(peer).perSecond(),
                            all.get(peer).name());
                }
            }
        }
        all.forEach(Contender::close);
        System.exit(0);
    }
}
