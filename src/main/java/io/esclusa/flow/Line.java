package io.esclusa.flow;

import io.esclusa.loop.Loop;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * The requests that wait for one meter on this instance, and the turns that were booked for them. A turn belongs to
 * whoever is first when it comes. So when a request leaves, those behind it move up, and the spare turn at the end goes
 * to the next arrival. A turn that comes to an empty line is lost, since idle time earns no credit.
 */
final class Line {
    /** Timers count in milliseconds, so a turn is served at the nearest one. */
    private static final long HALF_A_TICK_NANOS = 500_000;

    /** Turns that were missed by more than this, as in a freeze, would all go out in one burst. */
    private static final long MISSED_AFTER_NANOS = 1_000_000_000;

    private final Loop loop;
    private final Usher usher;
    private final PriorityQueue<Long> turnNanos = new PriorityQueue<>(1);
    private final Set<Applicant> waiting = new LinkedHashSet<>();
    private Loop.Timer timer = Loop.Timer.NONE;

    /** What a line tells of its requests. */
    interface Usher {
        /** Runs the action once the rules are known to be current. If they cannot be, it fails those who wait. */
        void underCurrentRules(Runnable action);

        void served(Applicant applicant, Line line);

        void missed(Applicant applicant, Line line);
    }

    Line(Loop loop, Usher usher) {
        this.loop = loop;
        this.usher = usher;
    }

    boolean hasTurns(long nowNanos) {
        while (waiting.isEmpty() && isDue(nowNanos)) {
            turnNanos.remove();
        }
        return !turnNanos.isEmpty();
    }

    boolean hasSpareTurn(long nowNanos) {
        return hasTurns(nowNanos) && turnNanos.size() > waiting.size();
    }

    /** Adds a turn, unless it is due and nobody is ahead. Returns whether it did, so that the request has to wait. */
    boolean book(long nowNanos, long waitNanos) {
        if (!hasTurns(nowNanos) && waitNanos <= HALF_A_TICK_NANOS) {
            return false;
        }
        long turn = nowNanos + waitNanos;
        turnNanos.add(turn);
        if (turnNanos.element() == turn) {
            arm();
        }
        return true;
    }

    /** There must be a turn for it. */
    void join(Applicant applicant) {
        waiting.add(applicant);
        if (waiting.size() == 1) {
            arm();
        }
    }

    void leave(Applicant applicant) {
        if (waiting.remove(applicant) && waiting.isEmpty()) {
            timer.cancel();
        }
    }

    private boolean isDue(long nowNanos) {
        return !turnNanos.isEmpty() && turnNanos.element() - nowNanos <= HALF_A_TICK_NANOS;
    }

    private void arm() {
        timer.cancel();
        if (!waiting.isEmpty()) {
            long delayMillis = (turnNanos.element() - loop.nanos() + HALF_A_TICK_NANOS - 1) / 1_000_000;
            timer = loop.schedule(Math.max(0, delayMillis), () -> usher.underCurrentRules(this::serve));
        }
    }

    private void serve() {
        long now = loop.nanos();
        // Nobody is told until the line is in order again, since a request that goes on may cause others to arrive.
        List<Runnable> notices = new ArrayList<>();
        while (!waiting.isEmpty() && isDue(now)) {
            Applicant first = waiting.iterator().next();
            waiting.remove(first);
            boolean missed = now - turnNanos.remove() > MISSED_AFTER_NANOS;
            notices.add(missed ? () -> usher.missed(first, this) : () -> usher.served(first, this));
        }
        arm();
        notices.forEach(Runnable::run);
    }
}
