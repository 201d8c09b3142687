package io.esclusa.wake;

import io.esclusa.account.Tokens;
import io.esclusa.db.Backend;
import io.esclusa.db.Datastore;
import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells waiting receivers that a queue may have something for them: those of this instance directly, the others by
 * {@code NOTIFY}. That takes a cluster-wide lock until commit, so notices are sent apart from the change itself, and
 * coalesced. They are only hints: a receiver that misses one finds the message on its slow poll.
 */
public final class Wakeups {
    private static final Statement NOTIFY = new Statement("SELECT pg_notify('" + Listener.CHANNEL + "', $1)");

    /** The pause after a notice. What is announced meanwhile goes out in one trailing notice. */
    private static final long GAP_MILLIS = 4;

    /** Keeps a notice under PostgreSQL's limit of 8,000 bytes. */
    private static final int MAX_QUEUES_PER_NOTICE = 380;

    private final Loop loop;
    private final Datastore datastore;
    private final Listener listener;
    private final String sender = Tokens.random(12);
    private final Set<Long> unsent = new LinkedHashSet<>();
    private final List<Subscriber> subscribers = new ArrayList<>();
    private boolean notifying;

    /** Who is woken. */
    public interface Subscriber {
        void wake(long queueId);

        /** Notices may have been missed. */
        void wakeAll();
    }

    public Wakeups(Loop loop, Datastore datastore, Backend backend) {
        this.loop = loop;
        this.datastore = datastore;
        listener = new Listener(loop, backend, this::onNotice, () -> subscribers.forEach(Subscriber::wakeAll));
    }

    public void subscribe(Subscriber newSubscriber) {
        subscribers.add(newSubscriber);
    }

    /** Starts listening to other instances, if this one is not yet. Only one with waiting receivers needs to. */
    public void listen() {
        listener.ensureConnected();
    }

    /** Call this after the commit. */
    public void announce(long queueId) {
        wake(queueId);
        unsent.add(queueId);
        if (!notifying) {
            notifying = true;
            loop.defer(this::notifyOthers);
        }
    }

    public void close() {
        listener.close();
    }

    private void wake(long queueId) {
        for (Subscriber subscriber : subscribers) {
            subscriber.wake(queueId);
        }
    }

    private void notifyOthers() {
        notifying = !unsent.isEmpty();
        if (!notifying) {
            return;
        }
        StringBuilder notice = new StringBuilder(sender);
        Iterator<Long> queues = unsent.iterator();
        for (int i = 0; i < MAX_QUEUES_PER_NOTICE && queues.hasNext(); i++) {
            notice.append(' ').append(queues.next());
            queues.remove();
        }
        datastore
                .run(NOTIFY, Tuple.of(notice.toString()))
                .onComplete(sent -> loop.schedule(GAP_MILLIS, this::notifyOthers));
    }

    private void onNotice(String notice) {
        if (!notice.startsWith(sender)) {
            Arrays.stream(notice.split(" ", -1))
                    .skip(1)
                    .mapToLong(Long::parseLong)
                    .forEach(this::wake);
        }
    }
}
