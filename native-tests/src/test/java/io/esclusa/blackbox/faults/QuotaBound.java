package io.esclusa.blackbox.faults;

import io.esclusa.blackbox.faults.History.Admission;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The most that a quota may admit in any window of time, as docs/quotas.md describes its bucket.
 *
 * @param crashes of the database, after each of which the bucket is full
 */
record QuotaBound(int tps, int instances, List<Span> crashes) {
    private static final int WINDOW_STEP_MILLIS = 100;
    private static final int DEBT_OF_A_BATCH = 16;
    private static final int OVERDRAFT_BEYOND_ONE_SECOND = 32;
    /** Two draws of 50 ms. */
    private static final double SECONDS_AHEAD_PER_INSTANCE = 0.1;

    /** Describes a window in which more was admitted, if there is one. */
    Optional<String> excess(List<Admission> admissions) {
        List<Admission> byEnd = admissions.stream()
                .sorted(Comparator.comparingLong(call -> call.during().untilMillis()))
                .toList();
        return excess(byEnd.stream().filter(call -> !call.settles()).toList(), tps + DEBT_OF_A_BATCH)
                .or(() -> excess(byEnd, 2L * tps + OVERDRAFT_BEYOND_ONE_SECOND));
    }

    private Optional<String> excess(List<Admission> byEnd, long burst) {
        return byEnd.stream()
                .map(call -> Math.floorDiv(call.during().fromMillis(), WINDOW_STEP_MILLIS) * WINDOW_STEP_MILLIS)
                .distinct()
                .flatMap(from -> excessFrom(from, byEnd, burst).stream())
                .findFirst();
    }

    /** A call counts only if it lies wholly within the window, since it may have been admitted at any of its moments. */
    private Optional<String> excessFrom(long from, List<Admission> byEnd, long burst) {
        long units = 0;
        for (Admission call : byEnd) {
            if (call.during().fromMillis() >= from) {
                units += call.units();
                Span window = new Span(from, call.during().untilMillis());
                double earned = tps * ((window.untilMillis() - from) / 1000.0 + instances * SECONDS_AHEAD_PER_INSTANCE);
                if (units > earned + burst && units > earned + burst * (1 + crashesIn(window))) {
                    return Optional.of("%d units in %s, at a quota of %d".formatted(units, window, tps));
                }
            }
        }
        return Optional.empty();
    }

    private long crashesIn(Span window) {
        return crashes.stream()
                .filter(crash ->
                        crash.fromMillis() <= window.untilMillis() && crash.untilMillis() >= window.fromMillis())
                .count();
    }
}
