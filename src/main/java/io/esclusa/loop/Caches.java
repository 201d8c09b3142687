package io.esclusa.loop;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;

/** Bounded caches that start no thread, and keep time by the loop's clock. */
public final class Caches {
    private static final int MAX_ENTRIES = 20_000;

    private Caches() {}

    public static <K, V> Cache<K, V> bounded() {
        return builder().build();
    }

    public static <K, V> Cache<K, V> expiring(Loop loop, Duration lifetime) {
        return builder().ticker(loop::nanos).expireAfterWrite(lifetime).build();
    }

    private static Caffeine<Object, Object> builder() {
        return Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_ENTRIES);
    }
}
