package io.esclusa.app.bounds;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the memory of unanswered calls, wherever they wait. The more that is taken, the less one owner may have, so
 * there is always room for a newcomer. Any thread may call this.
 */
@Singleton
public final class CallMemory {
    /** An owner may hold this many times what it leaves free. */
    private static final int HELD_PER_FREE = 4;

    /** Enough to send or receive the largest message. */
    private static final int LEAST_MODEST_BYTES = 320 << 10;

    private final long capacityBytes;
    /** The last part is only for owners that hold no more than {@link #modestBytes}. */
    private final long reservedBytes;

    private final long modestBytes;
    private final Map<Object, Long> bytesByOwner = new HashMap<>();
    private final Cache<String, String> accountByCredential =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(20_000).build();
    private long takenBytes;

    @Inject
    CallMemory() {
        this(Budget.ofThisHeap().callBytes());
    }

    CallMemory(long capacityBytes) {
        this.capacityBytes = capacityBytes;
        reservedBytes = capacityBytes / 8;
        modestBytes = Math.max(LEAST_MODEST_BYTES, capacityBytes / 128);
    }

    /** Whose key id or token this was when it was last looked up. It proves nothing. */
    @Nullable
    String likelyAccountOf(String credential) {
        return accountByCredential.getIfPresent(credential);
    }

    void remember(String credential, String account) {
        accountByCredential.put(credential, account);
    }

    boolean take(Object owner, long bytes) {
        return take(owner, bytes, HELD_PER_FREE);
    }

    /** The work is done and the answer will soon be gone, so it may go beyond its owner's share. */
    boolean takeForAnswer(Object owner, long bytes) {
        return take(owner, bytes, 16 * HELD_PER_FREE);
    }

    private synchronized boolean take(Object owner, long bytes, int heldPerFree) {
        long heldBytes = bytesByOwner.getOrDefault(owner, 0L) + bytes;
        long freeBytes = capacityBytes - takenBytes - bytes;
        if (heldBytes <= modestBytes ? freeBytes < 0 : heldBytes > heldPerFree * (freeBytes - reservedBytes)) {
            return false;
        }
        bytesByOwner.put(owner, heldBytes);
        takenBytes += bytes;
        return true;
    }

    synchronized void free(Object owner, long bytes) {
        bytesByOwner.merge(owner, -bytes, (held, change) -> held + change == 0 ? null : held + change);
        takenBytes -= bytes;
    }

    synchronized long takenBytes() {
        return takenBytes;
    }
}
