package io.esclusa.consumption;

import io.esclusa.db.Statement;
import io.vertx.sqlclient.Tuple;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one instance saw of one queue's consumers since its last report. */
final class Tallies {
    static final Statement REVIEW = Statement.function("review_consumers", 9);

    /** By label first: that is the order in which reviews lock consumers. */
    private static final Comparator<Cohort> ORDER = Comparator.comparing(Cohort::label)
            .thenComparingLong(Cohort::second)
            .thenComparing(Cohort::firstTime);

    private final long queueId;
    private final Map<Cohort, Tally> tallies = new HashMap<>();

    /** Deliveries to one consumer in one second. */
    private record Cohort(String label, long second, boolean firstTime) {}

    /** Times are on the database's clock. */
    static final class Tally {
        private long earliestReceivedAt = Long.MAX_VALUE;
        int delivered;
        int deleted;
        int changed;
        long slowestDeleteMillis;
    }

    Tallies(long queueId) {
        this.queueId = queueId;
    }

    Tally of(String label, long receivedAt, boolean firstTime) {
        Tally tally = tallies.computeIfAbsent(new Cohort(label, receivedAt / 1000, firstTime), cohort -> new Tally());
        tally.earliestReceivedAt = Math.min(tally.earliestReceivedAt, receivedAt);
        return tally;
    }

    long queueId() {
        return queueId;
    }

    int size() {
        return tallies.size();
    }

    Tuple arguments(Long[] limits) {
        List<Cohort> cohorts = tallies.keySet().stream().sorted(ORDER).toList();
        List<Tally> counts = cohorts.stream().map(tallies::get).toList();
        return Tuple.of(
                queueId,
                limits,
                cohorts.stream().map(Cohort::label).toArray(String[]::new),
                counts.stream().map(tally -> tally.earliestReceivedAt).toArray(Long[]::new),
                cohorts.stream().map(Cohort::firstTime).toArray(Boolean[]::new),
                counts.stream().map(tally -> tally.delivered).toArray(Integer[]::new),
                counts.stream().map(tally -> tally.deleted).toArray(Integer[]::new),
                counts.stream().map(tally -> tally.changed).toArray(Integer[]::new),
                counts.stream().map(tally -> tally.slowestDeleteMillis).toArray(Long[]::new));
    }
}
