package io.esclusa.flow;

import io.esclusa.loop.Loop;
import io.esclusa.receive.Seats;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The requests that may have to wait in a line, in order of arrival. It bounds them, and has the rules watched. */
final class Lobby {
    private static final long WATCH_EVERY_MILLIS = RuleCache.RENEW_AFTER_MILLIS / 2;

    /** A waiting send keeps its messages in memory, so it takes a further seat for each this many bytes. */
    private static final int BYTES_PER_SEAT = 8192;

    private final Loop loop;
    private final Seats seats;
    private final Runnable watchRules;
    private final Set<Applicant> seated = new LinkedHashSet<>();
    private boolean watching;

    Lobby(Loop loop, int maxWaiting, Runnable watchRules) {
        this.loop = loop;
        this.seats = new Seats(maxWaiting);
        this.watchRules = watchRules;
    }

    /** How long the request may wait: until its deadline if there is a seat for it, and otherwise not at all. */
    long patienceMillis(Applicant applicant) {
        if (!seated.contains(applicant) && seats.take(applicant.call().caller().accountId(), seatsOf(applicant))) {
            seated.add(applicant);
        }
        return seated.contains(applicant) ? applicant.call().deadlineMillis() - loop.millis() : 0;
    }

    /** A turn can be far off, and a change of rules must not wait for it. */
    void watch() {
        if (!watching && !seated.isEmpty()) {
            watching = true;
            loop.schedule(WATCH_EVERY_MILLIS, () -> {
                watching = false;
                if (!seated.isEmpty()) {
                    watchRules.run();
                    watch();
                }
            });
        }
    }

    void leave(Applicant applicant) {
        if (seated.remove(applicant)) {
            seats.free(applicant.call().caller().accountId(), seatsOf(applicant));
        }
    }

    List<Applicant> everyone() {
        return List.copyOf(seated);
    }

    int size() {
        return seated.size();
    }

    void close() {
        seats.close();
    }

    boolean isClosed() {
        return seats.closed();
    }

    private static int seatsOf(Applicant applicant) {
        return 1 + applicant.call().work().bytes() / BYTES_PER_SEAT;
    }
}
