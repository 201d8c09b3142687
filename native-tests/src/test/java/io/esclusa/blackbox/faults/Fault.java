package io.esclusa.blackbox.faults;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * One disturbance.
 *
 * @param target the number of an instance, or of its link to the database
 * @param length how long it holds, where it is not over at once
 */
record Fault(Kind kind, int target, Duration length) {

    /** What is hit. Faults on one part follow each other, and those on different parts overlap. */
    enum Part {
        INSTANCE,
        DATABASE,
        LINK
    }

    /** The longest freezes outlast both a lease and the product's time limit on a statement. */
    enum Kind {
        KILL_INSTANCE(Part.INSTANCE, 500),
        TERMINATE_INSTANCE(Part.INSTANCE, 500),
        FREEZE_INSTANCE(Part.INSTANCE, 6000),
        KILL_DATABASE(Part.DATABASE, 500),
        KILL_BACKEND(Part.DATABASE, 500),
        TERMINATE_BACKENDS(Part.DATABASE, 500),
        FREEZE_DATABASE(Part.DATABASE, 6000),
        CUT_LINK(Part.LINK, 2000),
        SLOW_LINK(Part.LINK, 3000),
        SILENCE_LINK(Part.LINK, 6000),
        LOSE_ANSWERS(Part.LINK, 3000);

        final Part part;
        private final int longestMillis;

        Kind(Part part, int longestMillis) {
            this.part = part;
            this.longestMillis = longestMillis;
        }
    }

    /** Every kind once. */
    static List<Fault> round(Random random, int instances) {
        List<Kind> kinds = Arrays.asList(Kind.values());
        Collections.shuffle(kinds, random);
        return kinds.stream()
                .map(kind -> new Fault(
                        kind, random.nextInt(instances), Duration.ofMillis(random.nextInt(100, kind.longestMillis))))
                .toList();
    }
}
