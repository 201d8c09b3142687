package io.esclusa.receive;

import io.esclusa.loop.Loop;
import io.esclusa.message.Delivery;
import io.esclusa.queue.Queue;
import io.esclusa.queue.StaleQueue;
import io.esclusa.throttle.Overrun;
import io.esclusa.wake.Wakeups;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This instance's unanswered polls on one queue. However many there are, one look at a time serves them, longest
 * waiting first. A poll is told that the queue is empty only by a look that began after it arrived.
 */
final class WaitingRoom {
    /** How often to look again while other receives hold the visible work. The pauses double from 1 ms. */
    private static final int MAX_RETRIES = 7;

    private final Shared shared;
    private final Runnable onVacant;
    private Queue queue;

    /** Polls that no look has covered yet; those that the look in flight covers; and those that found nothing. */
    private final Deque<Poll> arrived = new ArrayDeque<>();

    private final Deque<Poll> covered = new ArrayDeque<>();
    private final Set<Poll> parked = new LinkedHashSet<>();

    private final List<Poll> beingServed = new ArrayList<>();
    private final Paced paced = new Paced();
    private Loop.Timer nextLook = Loop.Timer.NONE;
    private boolean looking;
    private boolean lookAgain;
    private int retries;

    /** What all rooms of an instance share. */
    record Shared(Loop loop, Leasing leasing, HandOver handOver, Seats seats, Wakeups wakeups, int intervalMillis) {}

    WaitingRoom(Shared shared, Queue queue, Runnable onVacant) {
        this.shared = shared;
        this.queue = queue;
        this.onVacant = onVacant;
    }

    void enter(Poll poll, Queue asSeenByPoll) {
        if (asSeenByPoll.version() > queue.version()) {
            queue = asSeenByPoll;
        }
        arrived.add(poll);
        look();
    }

    void look() {
        lookAgain = true;
        if (!looking) {
            looking = true;
            nextLook.cancel();
            shared.leasing().look(this::plan).onComplete(this::finish, this::failAll);
        }
    }

    /** Answers the parked polls now. */
    void dismissParked() {
        List.copyOf(parked).forEach(this::dismiss);
    }

    private Look plan(int maxMessages) {
        lookAgain = false;
        covered.addAll(arrived);
        arrived.clear();
        beingServed.clear();
        Look look = new Look(queue);
        long now = shared.loop().millis();
        paced.expire(now);
        for (Collection<Poll> polls : List.of(parked, covered)) {
            for (Iterator<Poll> next = polls.iterator(); next.hasNext() && look.wanted() < maxMessages; ) {
                Poll poll = next.next();
                if (!poll.call.hangup().happened() && !paced.holdsBack(poll.recipient)) {
                    poll.beingServed = true;
                    beingServed.add(poll);
                    look.add(poll, poll.untilMillis > now);
                }
            }
        }
        return look;
    }

    private void finish(Look look) {
        Look.Report report = look.report();
        if (report == null && look.wanted() > 0) {
            failAll(new StaleQueue());
            return;
        }
        if (report != null) {
            paced.takeFrom(look, report.now(), shared.loop().millis());
            shared.handOver().distribute(look, report.now(), this::answer);
        }
        releaseServed();
        retries = look.wasHeldUp() ? retries + 1 : 0;
        boolean foundEmpty = !look.mayHaveLeftSome() || retries > MAX_RETRIES;
        for (int left = covered.size(); left > 0; left--) {
            Poll poll = covered.remove();
            if (foundEmpty || paced.holdsBack(poll.recipient)) {
                park(poll);
            } else {
                covered.add(poll);
            }
        }
        looking = false;
        if (isVacant()) {
            onVacant.run();
        } else if (lookAgain || (look.mayHaveLeftSome() && retries == 0)) {
            look();
        } else {
            long pause = retries > 0 ? 1L << Math.min(retries - 1, MAX_RETRIES) : quietMillis(report);
            nextLook = shared.loop()
                    .schedule(
                            Math.min(pause, paced.millisToNextLook(shared.loop().millis())), this::look);
        }
    }

    /** A parked poll whose time ran out, or whose client left, during the look could not be dismissed then. */
    private void releaseServed() {
        for (Poll poll : beingServed) {
            poll.beingServed = false;
            if (parked.contains(poll)
                    && (!isStillWaiting(poll) || shared.seats().closed())) {
                answer(poll, List.of());
            }
        }
        beingServed.clear();
        covered.removeIf(poll -> poll.result.future().isComplete());
    }

    private long quietMillis(Look.@Nullable Report report) {
        shared.wakeups().listen();
        return report == null || report.nextDue() == null ? shared.intervalMillis() : report.nextDue() - report.now();
    }

    private void park(Poll poll) {
        if (!isStillWaiting(poll) || !shared.seats().take(queue.accountId())) {
            answer(poll, List.of());
            return;
        }
        parked.add(poll);
        poll.call.work().park();
        poll.timeout = shared.loop().schedule(poll.untilMillis - shared.loop().millis(), () -> dismiss(poll));
        poll.call.hangup().listen(() -> dismiss(poll));
    }

    private boolean isStillWaiting(Poll poll) {
        return poll.untilMillis > shared.loop().millis() && !poll.call.hangup().happened();
    }

    private void dismiss(Poll poll) {
        if (!poll.beingServed && parked.contains(poll)) {
            answer(poll, List.of());
            if (!looking && isVacant()) {
                nextLook.cancel();
                onVacant.run();
            }
        }
    }

    private void answer(Poll poll, List<Delivery> deliveries) {
        unpark(poll);
        Overrun refusal = deliveries.isEmpty()
                ? paced.refusal(poll.recipient, shared.loop().millis())
                : null;
        if (refusal == null) {
            poll.result.complete(deliveries);
        } else {
            poll.result.fail(refusal);
        }
    }

    private void unpark(Poll poll) {
        if (parked.remove(poll)) {
            poll.timeout.cancel();
            shared.seats().free(queue.accountId());
        }
    }

    private void failAll(Throwable failure) {
        List<Poll> all =
                Stream.of(parked, covered, arrived).flatMap(Collection::stream).toList();
        all.forEach(this::unpark);
        onVacant.run();
        all.forEach(poll -> poll.result.fail(failure));
    }

    private boolean isVacant() {
        return arrived.isEmpty() && covered.isEmpty() && parked.isEmpty();
    }
}
