package io.esclusa.bench;

import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.Link;
import io.esclusa.blackbox.client.Request;
import io.vertx.core.Context;
import java.util.ArrayDeque;
import java.util.Deque;

/** Sends a request at a set rate whatever comes back, and opens as many connections as that takes. */
final class OpenLoop implements AutoCloseable {
    private static final int TICK_MILLIS = 2;

    private final Endpoint endpoint;
    private final Request request;
    private final Outcomes outcomes = new Outcomes();
    private final Deque<Link> free = new ArrayDeque<>();
    private final Context context = Endpoint.VERTX.getOrCreateContext();
    private final long timer;
    private volatile double perSecond;
    private double owed;
    private long lastNanos = System.nanoTime();

    OpenLoop(Endpoint endpoint, Request request, double perSecond) {
        this.endpoint = endpoint;
        this.request = request;
        this.perSecond = perSecond;
        timer = Endpoint.VERTX.setPeriodic(TICK_MILLIS, tick -> sendWhatIsDue());
    }

    void setRate(double newPerSecond) {
        perSecond = newPerSecond;
    }

    /** What came back since the last call. */
    Outcomes.Span take() {
        return outcomes.take();
    }

    @Override
    public void close() {
        Endpoint.VERTX.cancelTimer(timer);
        context.runOnContext(now -> free.forEach(Link::hangUp));
    }

    private void sendWhatIsDue() {
        long now = System.nanoTime();
        owed += perSecond * (now - lastNanos) / 1e9;
        lastNanos = now;
        for (; owed >= 1; owed--) {
            Link link = free.isEmpty() ? endpoint.connect() : free.pop();
            outcomes.count(link.sendAsync(request)).onComplete(done -> free.push(link));
        }
    }
}
