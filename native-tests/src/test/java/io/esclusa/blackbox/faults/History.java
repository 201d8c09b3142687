package io.esclusa.blackbox.faults;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All that the clients of one account's queue did and saw. One thread writes it. */
final class History {
    /** What became of each send, by its body, which is unique. */
    final Map<String, Outcome> sends = new HashMap<>();

    final List<Delivery> deliveries = new ArrayList<>();
    final List<Admission> admissions = new ArrayList<>();

    /** Answers that no fault explains, such as a 500. */
    final List<String> surprises = new ArrayList<>();

    /**
     * One message in one consumer's hands. Times are on the database's clock.
     *
     * @param leasedUntil the earliest that the lease can have ended, given what became of a change of visibility
     * @param deletion {@code REFUSED} also if none was tried
     */
    record Delivery(String body, int dequeueCount, long leasedAt, long leasedUntil, Outcome deletion) {
        Delivery until(long time) {
            return new Delivery(body, dequeueCount, leasedAt, time, deletion);
        }

        Delivery deleted(Outcome outcome) {
            return new Delivery(body, dequeueCount, leasedAt, leasedUntil, outcome);
        }
    }

    /**
     * A call that the quota let through, at some moment of {@code during}.
     *
     * @param settles whether it is a delete or a change of visibility, which may overdraw the bucket
     */
    record Admission(Span during, int units, boolean settles) {}
}
