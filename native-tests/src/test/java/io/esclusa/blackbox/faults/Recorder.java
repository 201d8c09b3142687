package io.esclusa.blackbox.faults;

import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.Link;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.faults.Api.Lease;
import io.esclusa.blackbox.faults.History.Admission;
import io.esclusa.blackbox.faults.History.Delivery;
import io.vertx.core.Future;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes one account's calls, and writes down every attempt. It repeats none. All of it runs on the clients' thread. */
final class Recorder {
    static final int LEASE_SECONDS = 2;
    private static final int PAUSE_AFTER_FAILURE_MILLIS = 50;

    final History history = new History();

    /** Acknowledged messages, and the deliveries that were acknowledged as deleted. */
    final AtomicLong sent = new AtomicLong();

    final AtomicLong deleted = new AtomicLong();

    /** Bodies that were acknowledged, and are not among those {@code seen} in a delivery yet. */
    private final Set<String> awaited = new HashSet<>();

    private final Set<String> seen = new HashSet<>();

    /** A delivery that a consumer still works on. */
    record Held(Delivery delivery, String handle) {}

    /** The {@code reply} is there if the call was acknowledged. */
    private record Answer(Outcome outcome, @Nullable Reply reply) {}

    /** How many acknowledged messages have yet to be delivered. */
    int backlog() {
        return awaited.size();
    }

    Future<?> send(Link link, Api api, List<String> bodies) {
        return call(link, api.send(bodies), bodies.size(), false).onSuccess(answer -> {
            bodies.forEach(body -> history.sends.put(body, answer.outcome()));
            if (answer.outcome() == Outcome.ACKNOWLEDGED) {
                sent.addAndGet(bodies.size());
                bodies.stream().filter(body -> !seen.contains(body)).forEach(awaited::add);
            }
        });
    }

    Future<List<Held>> receive(Link link, Api api, int maxMessages) {
        return call(link, api.receive(maxMessages), 1, false)
                .map(answer -> answer.reply() == null
                        ? List.of()
                        : api.received(answer.reply()).stream().map(this::hold).toList());
    }

    Future<Held> changeVisibility(Link link, Api api, Held held, int seconds) {
        Delivery delivery = held.delivery();
        return call(link, api.changeVisibility(held.handle(), seconds), 1, true).map(answer -> {
            if (answer.reply() != null && answer.reply().status() == 200) {
                Lease changed = api.changed(answer.reply());
                return new Held(delivery.until(changed.nextVisibleTime()), changed.receiptHandle());
            }
            long soonestEnd = Math.min(delivery.leasedUntil(), delivery.leasedAt() + seconds * 1000L);
            return answer.outcome() == Outcome.UNKNOWN ? new Held(delivery.until(soonestEnd), held.handle()) : held;
        });
    }

    Future<?> delete(Link link, Api api, List<Held> held) {
        if (held.isEmpty()) {
            return Future.succeededFuture();
        }
        List<String> handles = held.stream().map(Held::handle).toList();
        return call(link, api.delete(handles), 1, true).map(answer -> {
            List<String> failed = answer.reply() == null ? List.of() : notDeleted(api, handles, answer.reply());
            for (Held one : held) {
                Outcome outcome = failed.contains(one.handle()) ? Outcome.REFUSED : answer.outcome();
                history.deliveries.add(one.delivery().deleted(outcome));
                deleted.addAndGet(outcome == Outcome.ACKNOWLEDGED ? 1 : 0);
            }
            return answer;
        });
    }

    /** Ends a delivery without a delete. */
    void drop(Held held) {
        history.deliveries.add(held.delivery());
    }

    private static List<String> notDeleted(Api api, List<String> handles, Reply reply) {
        if (handles.size() > 1) {
            return api.notDeleted(reply);
        }
        return reply.status() == 404 ? handles : List.of();
    }

    private Held hold(Lease lease) {
        seen.add(lease.body());
        awaited.remove(lease.body());
        long until = lease.nextVisibleTime();
        return new Held(
                new Delivery(lease.body(), lease.dequeueCount(), until - LEASE_SECONDS * 1000L, until, Outcome.REFUSED),
                lease.receiptHandle());
    }

    /** An empty queue and a stale receipt count as acknowledged here: the call was admitted, and its answer says the rest. */
    private Future<Answer> call(Link link, Request request, int units, boolean settles) {
        long startMillis = Span.now();
        return link.sendAsync(request).transform(result -> {
            Reply reply = result.result();
            if (result.failed() || reply.status() == 503) {
                return Endpoint.VERTX.timer(PAUSE_AFTER_FAILURE_MILLIS).map(new Answer(Outcome.UNKNOWN, null));
            }
            if (reply.status() == 429) {
                return Future.succeededFuture(new Answer(Outcome.REFUSED, null));
            }
            if (reply.status() >= 300 && !reply.body().contains("MessageNotExist")) {
                history.surprises.add(request.method() + " " + request.target() + ": " + reply);
                return Future.succeededFuture(new Answer(Outcome.UNKNOWN, null));
            }
            history.admissions.add(new Admission(Span.since(startMillis), units, settles));
            return Future.succeededFuture(new Answer(Outcome.ACKNOWLEDGED, reply));
        });
    }
}
