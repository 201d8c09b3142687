package io.esclusa.db;

import com.github.benmanes.caffeine.cache.Cache;
import io.esclusa.error.ApiException;
import io.esclusa.loop.Caches;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds credentials by what a client presents, and remembers those that exist for a second. Look-ups share one
 * statement at a time, so a flood of made-up ones cannot occupy the database. Any thread may call this.
 */
public final class BriefCache<V> {
    /** How long a credential that was revoked on another instance still works here. */
    private static final Duration LIFETIME = Duration.ofSeconds(1);

    private final Loop loop;
    private final Cache<String, Future<V>> known;
    private final GroupCommit<String, Optional<V>> lookUps;

    /** The statement takes an array of keys, and the decoder makes each of its rows a key and a value. */
    public BriefCache(Loop loop, Datastore datastore, Statement find, Function<Row, Map.Entry<String, V>> decoder) {
        this.loop = loop;
        known = Caches.expiring(loop, LIFETIME);
        lookUps = new GroupCommit<>(
                loop,
                1024,
                key -> 1,
                keys -> datastore
                        .run(
                                find,
                                Tuple.tuple()
                                        .addArrayOfString(
                                                keys.stream().distinct().toArray(String[]::new)))
                        .map(rows -> remember(keys, rows.stream().map(decoder))));
    }

    /** Only a key that passes the check is looked up. */
    public Future<V> find(String key, Predicate<String> wellFormed, Supplier<ApiException> unknown) {
        Future<V> cached = known.getIfPresent(key);
        if (cached != null) {
            return cached;
        }
        if (!wellFormed.test(key)) {
            return Future.failedFuture(unknown.get());
        }
        return loop.submit(() -> lookUps.submit(key)).map(found -> found.orElseThrow(unknown));
    }

    public void forget(String key) {
        known.invalidate(key);
    }

    private List<Optional<V>> remember(List<String> keys, Stream<Map.Entry<String, V>> entries) {
        Map<String, V> found = entries.collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        found.forEach((key, value) -> known.put(key, Future.succeededFuture(value)));
        return keys.stream().map(key -> Optional.ofNullable(found.get(key))).toList();
    }
}
