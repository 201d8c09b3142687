package io.esclusa.app.bounds;

import io.esclusa.Settings;
import io.esclusa.app.bounds.Peer.Phase;
import io.esclusa.app.bounds.Peer.Standing;
import io.netty.channel.EventLoop;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * An instance's connections. When they are too many, or hold too much, those that have kept it waiting longest make
 * way, so a prompt client gets in whatever the others do. The choosing is done on the thread that accepts connections.
 */
@Singleton
final class Peers {
    private final Budget budget = Budget.ofThisHeap();
    private final Set<Peer> all = ConcurrentHashMap.newKeySet();
    private final AtomicLong connections = new AtomicLong();
    private final AtomicLong heldBytes = new AtomicLong();
    private final AtomicBoolean freeingBytes = new AtomicBoolean();
    private final EventLoop acceptor;
    private final long transferNanos;

    Peers(Vertx vertx, Settings settings) {
        acceptor = ((VertxInternal) vertx).getAcceptorEventLoopGroup().next();
        transferNanos = TimeUnit.SECONDS.toNanos(settings.client().transferSeconds());
        var unused = acceptor.scheduleWithFixedDelay(this::dismissOverdue, 1, 1, TimeUnit.SECONDS);
    }

    void add(Peer peer) {
        all.add(peer);
    }

    void remove(Peer peer) {
        all.remove(peer);
    }

    void countConnections(int change) {
        connections.addAndGet(change);
    }

    void countBytes(long change) {
        if (heldBytes.addAndGet(change) > budget.transferBytes()
                && change > 0
                && freeingBytes.compareAndSet(false, true)) {
            // Choosing sorts every connection, so it is not done for each read.
            var unused = acceptor.schedule(this::freeBytes, 2, TimeUnit.MILLISECONDS);
        }
    }

    long connections() {
        return connections.get();
    }

    long heldBytes() {
        return heldBytes.get();
    }

    boolean areTooMany() {
        return connections() > budget.connections();
    }

    /** Closing connections takes a moment, in which this is as far as they may get. */
    boolean holdFarTooMuch() {
        return heldBytes() > 2 * budget.transferBytes();
    }

    boolean holdTooMuch() {
        return heldBytes() > budget.transferBytes();
    }

    /** Closes a sixteenth of the connections, counting those that are on their way out already. */
    void freeConnections() {
        long leaving = all.stream().filter(Peer::isLeaving).count();
        staying()
                .filter(seen -> seen.phase() != Phase.SERVING)
                .sorted(Comparator.comparingLong(Standing::sinceNanos))
                .limit(Math.max(0, all.size() / 16 - leaving))
                .forEach(seen -> seen.peer().dismiss(seen, Dismissal.NO_CONNECTIONS));
    }

    /** Bytes times age decides, which spares both the small and the quick. */
    private void freeBytes() {
        freeingBytes.set(false);
        List<Standing> holders = new ArrayList<>();
        staying().filter(seen -> seen.heldBytes() > 0).forEach(holders::add);
        long nowNanos = System.nanoTime();
        holders.sort(Comparator.comparingDouble(seen -> (double) seen.heldBytes() * (seen.sinceNanos() - nowNanos)));
        long excessBytes = holders.stream().mapToLong(Standing::heldBytes).sum() - budget.transferBytes() * 3 / 4;
        for (int i = 0; excessBytes > 0; i++) {
            Standing seen = holders.get(i);
            seen.peer().dismiss(seen, Dismissal.NO_MEMORY);
            excessBytes -= seen.heldBytes();
        }
    }

    private void dismissOverdue() {
        long nowNanos = System.nanoTime();
        staying()
                .filter(seen -> seen.isTransferring() && nowNanos - seen.sinceNanos() > transferNanos)
                .forEach(seen -> seen.peer().dismiss(seen, Dismissal.TOO_SLOW));
    }

    private Stream<Standing> staying() {
        return all.stream().filter(peer -> !peer.isLeaving()).map(Peer::standing);
    }
}
