package io.esclusa.usage;

import java.util.ArrayList;
import java.util.List;

/** Counts durations in fixed buckets. */
public final class Histogram {
    private static final long[] BOUNDS_MILLIS = {1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000};

    private final long[] counts = new long[BOUNDS_MILLIS.length + 1];
    private long sumMillis;

    /** How many durations were at most this long. */
    public record Bucket(long upToMillis, long count) {}

    public record Reading(List<Bucket> buckets, long count, long sumMillis) {}

    void add(long millis) {
        int bucket = 0;
        while (bucket < BOUNDS_MILLIS.length && millis > BOUNDS_MILLIS[bucket]) {
            bucket++;
        }
        counts[bucket]++;
        sumMillis += millis;
    }

    Reading read() {
        List<Bucket> buckets = new ArrayList<>();
        long count = 0;
        for (int i = 0; i < BOUNDS_MILLIS.length; i++) {
            count += counts[i];
            buckets.add(new Bucket(BOUNDS_MILLIS[i], count));
        }
        return new Reading(buckets, count + counts[BOUNDS_MILLIS.length], sumMillis);
    }
}
