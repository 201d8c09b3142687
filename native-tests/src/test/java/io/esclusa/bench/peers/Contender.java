package io.esclusa.bench.peers;

import io.esclusa.bench.load.Score;
import io.esclusa.bench.load.Shape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A running queue that can be timed. */
public interface Contender extends AutoCloseable {
    String name();

    /** Counts messages that were sent, received and deleted. */
    Score run(Shape shape, Duration time);

    @Override
    void close();

    /** Runs until the best rate has not risen by 3% for three runs of five seconds, or two minutes have passed. */
    default void warmUp(Shape shape) {
        double best = 0;
        for (int run = 0, flat = 0; run < 24 && flat < 3; run++) {
            double rate = run(shape, Duration.ofSeconds(5)).perSecond();
            flat = rate > best * 1.03 ? 0 : flat + 1;
            best = Math.max(best, rate);
        }
    }

    /** Times the contenders in turn, round after round, prints each one's median run, and returns those. */
    static List<Score> race(List<? extends Contender> contenders, Shape shape, int rounds, Duration time) {
        List<List<Score>> runs = contenders.stream()
                .<List<Score>>map(contender -> new ArrayList<>())
                .toList();
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < contenders.size(); i++) {
                runs.get(i).add(contenders.get(i).run(shape, time));
            }
        }
        List<Score> medians = runs.stream().map(Score::median).toList();
        for (int i = 0; i < contenders.size(); i++) {
            System.out.printf("  %-28s %s%n", contenders.get(i).name(), medians.get(i));
        }
        return medians;
    }
}
