package io.esclusa.topic;

import com.github.benmanes.caffeine.cache.Cache;
import io.esclusa.db.Datastore;
import io.esclusa.db.GroupCommit;
import io.esclusa.loop.Caches;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives a publish its topic and subscriptions without a look-up. The statement checks the topic's version. */
final class Audiences {
    private static final int MAX_GROUP_CALLS = 1024;

    private final Datastore datastore;
    private final Cache<Key, Audience> known = Caches.bounded();
    private final GroupCommit<Key, Optional<Audience>> reads;

    record Key(long accountId, TopicName topic) {}

    record Audience(Topic topic, List<Member> members) {}

    /** What a publish needs to know of a subscription. */
    record Member(long id, String name, Tag filter, ContentFormat format, boolean pushed) {
        static Member of(SubscriptionRow row) {
            return new Member(
                    row.id, row.name, new Tag(row.filterTag), ContentFormat.valueOf(row.contentFormat), row.isPushed());
        }
    }

    Audiences(Loop loop, Datastore datastore) {
        this.datastore = datastore;
        reads = new GroupCommit<>(loop, MAX_GROUP_CALLS, key -> 1, this::readAll);
    }

    @Nullable
    Audience cached(Key key) {
        return known.getIfPresent(key);
    }

    /** Calls share a read, but never one that began before they arrived. */
    Future<Audience> fresh(Key key) {
        known.invalidate(key);
        return reads.submit(key).map(found -> found.orElseThrow(Topics::notFound));
    }

    private Future<List<Optional<Audience>>> readAll(List<Key> keys) {
        Map<Key, Future<Optional<Audience>>> distinct = new HashMap<>();
        List<Future<Optional<Audience>>> results = keys.stream()
                .map(key -> distinct.computeIfAbsent(key, this::read))
                .toList();
        return Future.all(results)
                .map(all -> results.stream().map(Future::result).toList());
    }

    /** The topic is read first, so subscriptions that change in between leave its version out of date. */
    private Future<Optional<Audience>> read(Key key) {
        return datastore
                .session(session -> Topics.find(session, key.accountId(), key.topic())
                        .onItem()
                        .ifNotNull()
                        .transformToUni(topic -> Subscriptions.rowsOf(session, topic)
                                .map(all -> new Audience(
                                        topic.toTopic(),
                                        all.stream().map(Member::of).toList())))
                        .map(Optional::ofNullable))
                .andThen(done -> {
                    if (done.succeeded()) {
                        done.result().ifPresent(audience -> known.put(key, audience));
                    }
                });
    }
}
