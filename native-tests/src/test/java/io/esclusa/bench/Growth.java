package io.esclusa.bench;

import io.esclusa.bench.load.MnsDialect;
import io.esclusa.bench.load.Repeat;
import io.esclusa.bench.load.Score;
import io.esclusa.bench.load.Shape;
import io.esclusa.bench.peers.Esclusa;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * What size and age do to speed. Each argument names a part: {@code backlog} (10 million messages, about 4 minutes),
 * {@code snapshot} (an old snapshot held for 5 minutes) and {@code soak} (20 minutes).
 */
public final class Growth {
    private static final int MILLION = 1_000_000;
    private static final Duration RUN = Duration.ofSeconds(5);

    private final Esclusa esclusa;
    private final Database database;

    private Growth(Esclusa esclusa) {
        this.esclusa = esclusa;
        database = esclusa.cluster().database();
    }

    public static void main(String[] parts) throws SQLException {
        for (String part : parts.length == 0 ? List.of("backlog", "snapshot", "soak") : List.of(parts)) {
            try (Esclusa esclusa = new Esclusa(Product.form(), 1)) {
                esclusa.warmUp(Shape.SINGLES);
                Growth growth = new Growth(esclusa);
                switch (part) {
                    case "backlog" -> growth.backlog();
                    case "snapshot" -> growth.snapshot();
                    case "soak" -> growth.soak();
                    default -> throw new IllegalArgumentException("The parts are backlog, snapshot and soak.");
                }
            }
        }
        System.exit(0);
    }

    private void backlog() {
        Esclusa.Place place = esclusa.placesFor(Shape.SINGLES).get(0);
        MnsDialect queue = new MnsDialect(place.account(), place.queue());
        Score empty = report("an empty queue", null);

        esclusa.fill(queue.send(Shape.SINGLES.body(), 16, new Shape.Kind(1, 86_400)), MILLION / 16);
        report("a million delayed messages of higher priority", empty);
        esclusa.fill(queue.send(Shape.SINGLES.body(), 16, new Shape.Kind(8, 0)), 9 * MILLION / 16);
        // Not the checkpoint that filling has earned.
        database.execute("checkpoint");
        report("a backlog of 10 million", empty);

        Repeat attributes = new Repeat(queue.signed("GET", "/queues/" + place.queue(), ""), 200);
        System.out.println("GetQueueAttributes on it: "
                + Repeat.run(esclusa.cluster().a().endpoint().port(), 1, attributes, RUN));
    }

    private void snapshot() throws SQLException {
        Score before = report("no old snapshot", null);
        try (Connection backup = database.connect();
                PreparedStatement hold =
                        backup.prepareStatement("begin isolation level repeatable read; select pg_current_xact_id()")) {
            hold.execute();
            for (int minute = 1; minute <= 5; minute++) {
                esclusa.run(Shape.SINGLES, Duration.ofMinutes(1).minus(RUN.multipliedBy(3)));
                report("a snapshot " + minute + " minutes old", before);
            }
        }
    }

    private void soak() {
        Score before = report("at the start", null);
        for (int minute = 4; minute <= 20; minute += 4) {
            esclusa.run(Shape.SINGLES, Duration.ofMinutes(4).minus(RUN.multipliedBy(3)));
            report("after " + minute + " minutes, drained", before);
        }
    }

    private Score report(String state, Score baseline) {
        Score score = Score.median(
                Stream.generate(() -> esclusa.run(Shape.SINGLES, RUN)).limit(3).toList());
        System.out.printf(
                "%-46s %s %4.0f%%  tables %5d MiB  resident %4d MiB%n",
                state,
                score,
                100 * score.perSecond() / (baseline == null ? score : baseline).perSecond(),
                database.number("select pg_database_size(current_database()) >> 20"),
                residentMib());
        return score;
    }

    private long residentMib() {
        Path status = Path.of("/proc", Long.toString(esclusa.cluster().a().pid()), "status");
        String line = Unchecked.get(() -> Files.readAllLines(status)).stream()
                .filter(each -> each.startsWith("VmRSS"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) / 1024;
    }
}
