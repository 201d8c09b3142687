package io.esclusa.bench;

import io.esclusa.bench.load.Score;
import io.esclusa.bench.load.Shape;
import io.esclusa.bench.peers.Esclusa;
import io.esclusa.bench.peers.Pushes;
import io.esclusa.bench.peers.SqlQueue;
import io.esclusa.blackbox.harness.Product;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Shapes of work other than the headline one, through each interface, beside the straight SQL queue. Arguments, if any,
 * choose the shapes whose names contain one of them.
 */
public final class Width {
    private static final Duration RUN = Duration.ofSeconds(3);

    private record Case(String name, Shape shape, int instances) {}

    private static final List<Case> CASES = List.of(
            new Case("singles", Shape.SINGLES, 1),
            new Case("batches of 10", Shape.BATCHES, 1),
            new Case("16-byte bodies", Shape.SINGLES.withBody(16), 1),
            new Case("64 KB bodies", Shape.SINGLES.withBody(65_536), 1),
            new Case("1 connection", Shape.SINGLES.withConnections(1), 1),
            new Case("1,000 connections", Shape.SINGLES.withConnections(1000), 1),
            new Case("1,000 queues", Shape.SINGLES.spreadOver(1000, 1), 1),
            new Case("100 accounts", Shape.SINGLES.spreadOver(100, 100), 1),
            new Case("mixed priorities and delays", Shape.SINGLES.withMixedMessages(), 1),
            new Case("out-of-order deletes", Shape.SINGLES.withShuffledDeletes(), 1),
            new Case("3 instances", Shape.SINGLES, 3));

    private Width() {}

    public static void main(String[] arguments) {
        SqlQueue sql = new SqlQueue(8);
        sql.warmUp(Shape.SINGLES);
        List<Case> chosen = CASES.stream()
                .filter(each -> arguments.length == 0 || Stream.of(arguments).anyMatch(each.name()::contains))
                .toList();
        for (int instances : chosen.stream().map(Case::instances).distinct().toList()) {
            try (Esclusa esclusa = new Esclusa(Product.form(), instances)) {
                esclusa.warmUp(Shape.SINGLES);
                Stream.of(Esclusa.Way.FUNCTIONS, Esclusa.Way.EVENTS)
                        .forEach(way -> esclusa.run(way, Shape.SINGLES, RUN.multipliedBy(2L * instances)));
                Pushes pushes = new Pushes(esclusa);
                if (!Product.isNative()) {
                    pushes.ofTriggers(Shape.SINGLES, 40_000);
                }
                chosen.stream()
                        .filter(each -> each.instances() == instances)
                        .forEach(each -> time(each, esclusa, pushes, sql));
            }
        }
        System.exit(0);
    }

    private static void time(Case each, Esclusa esclusa, Pushes pushes, SqlQueue sql) {
        esclusa.run(each.shape(), RUN);
        Score peer = sql.run(each.shape(), RUN);
        System.out.printf("%s%n  %-10s %s%n", each.name(), "SQL", peer);
        for (Esclusa.Way way : Esclusa.Way.values()) {
            print(way.name(), esclusa.run(way, each.shape(), RUN), peer);
        }
        // A push deletes its own message, so there is no order to choose.
        if (!each.shape().shuffled()) {
            int messages = (int) Math.min(30_000, peer.perSecond() * (double) RUN.toSeconds());
            print("PUSH", pushes.ofTriggers(each.shape(), messages), peer);
        }
    }

    private static void print(String way, Score score, Score peer) {
        System.out.printf("  %-10s %s  %5.2fx SQL%n", way, score, score.perSecond() / peer.perSecond());
    }
}
