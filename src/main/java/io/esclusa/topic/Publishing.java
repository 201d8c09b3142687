package io.esclusa.topic;

import io.esclusa.db.Datastore;
import io.esclusa.db.Datastores;
import io.esclusa.db.GroupCommit;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.loop.Loop;
import io.esclusa.message.Outgoing;
import io.esclusa.message.SendOutcome;
import io.esclusa.storage.StorageGate;
import io.esclusa.store.FanOut;
import io.esclusa.store.MessageIds;
import io.esclusa.wake.Wakeups;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Stores a published message for every subscription that matches, all in one commit: in the subscribed queue, or in
 * the outbox from which it is pushed. Concurrent publishes share bundles and that commit.
 */
public final class Publishing {
    private static final int MAX_GROUP_BYTES = 4 << 20;
    /** What a copy weighs beside its content, which bounds the number of small ones in a group. */
    private static final int COPY_OVERHEAD_BYTES = 512;

    /** Copies are in memory several times over on their way to the database. */
    private static final int HEAP_PER_COPIED_BYTE = 8;

    private static final int MAX_READS = 4;
    private static final Comparator<Topic> LOCK_ORDER =
            Comparator.comparingLong(Topic::id).thenComparingInt(Topic::version);

    private final Datastore datastore;
    private final Wakeups wakeups;
    private final StorageGate storage;
    private final Audiences audiences;
    private final MessageIds ids = new MessageIds();
    private final GroupCommit<Request, Boolean> commits;

    private record Request(
            Topic topic, List<Audiences.Member> matching, Publication message, String id, int copiedBytes) {
        int weight() {
            return copiedBytes + matching.size() * COPY_OVERHEAD_BYTES;
        }
    }

    public Publishing(Loop loop, Datastores datastores, Wakeups wakeups, StorageGate storage) {
        this.storage = storage;
        this.datastore = datastores.hot();
        this.wakeups = wakeups;
        audiences = new Audiences(loop, datastores.side());
        commits = new GroupCommit<>(loop, MAX_GROUP_BYTES, Request::weight, this::store);
    }

    public Future<SendOutcome.Sent> publish(long accountId, TopicName topic, Publication message) {
        Audiences.Key key = new Audiences.Key(accountId, topic);
        Audiences.Audience cached = audiences.cached(key);
        // A refusal must not rest on a cached limit.
        return cached == null
                        || message.plain().bodyBytes()
                                > cached.topic().attributes().maximumMessageSize()
                ? afterReading(key, message, MAX_READS)
                : attempt(key, cached, message, MAX_READS);
    }

    private Future<SendOutcome.Sent> afterReading(Audiences.Key key, Publication message, int readsLeft) {
        if (readsLeft == 0) {
            throw new ApiException(
                    ErrorCode.SERVICE_UNAVAILABLE, "The topic keeps changing. Nothing was published; try again.");
        }
        return audiences.fresh(key).compose(audience -> attempt(key, audience, message, readsLeft - 1));
    }

    private Future<SendOutcome.Sent> attempt(
            Audiences.Key key, Audiences.Audience audience, Publication message, int readsLeft) {
        Outgoing.bodySize(audience.topic().attributes().maximumMessageSize())
                .check(message.plain().bodyBytes());
        List<Audiences.Member> matching = audience.members().stream()
                .filter(member -> member.filter().admits(message.tag()))
                .toList();
        String id = MessageIds.text(ids.next());
        int copiedBytes = copiedBytes(matching, message);
        // The gate has seen one copy, since only now is it known how many there are.
        return storage.admit(
                        key.accountId(), copiedBytes - message.plain().content().length())
                .compose(admitted -> commits.submit(new Request(audience.topic(), matching, message, id, copiedBytes)))
                .compose(stored -> stored
                        ? Future.succeededFuture(
                                new SendOutcome.Sent(id, message.plain().bodyMd5(), null))
                        : afterReading(key, message, readsLeft));
    }

    /** At least those of one copy. It refuses what one transaction could not hold. */
    private static int copiedBytes(List<Audiences.Member> matching, Publication message) {
        long wrapped = matching.stream()
                .filter(member -> !member.pushed() && member.format() != ContentFormat.SIMPLIFIED)
                .count();
        long bytes = (long) Math.max(1, matching.size())
                        * message.plain().content().length()
                + (wrapped == 0
                        ? 0
                        : wrapped * Notification.mostAddedBytes(message.draft().body()));
        long mostBytes = Math.min(Runtime.getRuntime().maxMemory() / HEAP_PER_COPIED_BYTE, Integer.MAX_VALUE / 4);
        if (bytes > mostBytes) {
            throw new ApiException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "The copies of this message take up to %d bytes, and this instance's heap allows %d. Nothing was published."
                            .formatted(bytes, mostBytes));
        }
        return (int) bytes;
    }

    private Future<List<Boolean>> store(List<Request> requests) {
        Map<Topic, FanOut> byTopic = new TreeMap<>(LOCK_ORDER);
        for (Request request : requests) {
            addCopies(
                    request,
                    byTopic.computeIfAbsent(request.topic(), topic -> new FanOut(topic.id(), topic.version())));
        }
        return datastore
                .runEach(
                        FanOut.PUBLISH,
                        byTopic.values().stream().map(FanOut::arguments).toList())
                .map(results -> {
                    Set<Topic> stored = new TreeSet<>(LOCK_ORDER);
                    Iterator<RowSet<Row>> result = results.iterator();
                    for (Topic topic : byTopic.keySet()) {
                        Long[] queues = result.next().iterator().next().getArrayOfLongs(0);
                        if (queues != null) {
                            stored.add(topic);
                            Arrays.stream(queues).filter(Objects::nonNull).forEach(wakeups::announce);
                        }
                    }
                    return requests.stream()
                            .map(request -> stored.contains(request.topic()))
                            .toList();
                });
    }

    /** An outbox keeps the message's own id, and formats it at the push. In a queue it is a new message. */
    private void addCopies(Request request, FanOut fanOut) {
        Publication message = request.message();
        long publishTime = System.currentTimeMillis();
        Outgoing tagged = null;
        for (Audiences.Member member : request.matching()) {
            if (member.pushed()) {
                tagged = tagged == null ? message.tagged() : tagged;
                fanOut.add(member.id(), MessageIds.parse(request.id()), tagged);
            } else if (member.format() == ContentFormat.SIMPLIFIED) {
                fanOut.add(member.id(), ids.next(), message.plain());
            } else {
                Notification notification = new Notification(
                        request.topic().accountId(),
                        request.topic().name().value(),
                        member.name(),
                        request.id(),
                        message.draft().body(),
                        message.plain().bodyMd5(),
                        message.tag(),
                        publishTime);
                fanOut.add(member.id(), ids.next(), message.wrappedAs(notification.render(member.format())));
            }
        }
    }
}
