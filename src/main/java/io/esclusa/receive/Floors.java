package io.esclusa.receive;

import com.github.benmanes.caffeine.cache.Cache;
import io.esclusa.loop.Caches;
import io.esclusa.loop.Loop;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For each queue and lane, the time below which it is known to be empty, so that scans skip the index entries of
 * deleted messages. Floors only save work: without them a scan starts at the beginning.
 *
 * <p>A floor never passes the write horizon, so it hides nothing while the database's clock runs forward. In case it
 * does not, each queue is scanned from the beginning now and then, on a budget of a hundredth of the time.
 */
final class Floors {
    private static final int LANES = 33;
    private static final long HORIZON_GOOD_FOR_MILLIS = 50;
    private static final long MIN_MILLIS_BETWEEN_FULL_SCANS = 2000;
    private static final int REST_FACTOR = 100;

    private final Loop loop;
    private final Cache<Long, Known> byQueue = Caches.bounded();
    private long horizon;
    private long horizonDueMillis = Long.MIN_VALUE;

    private record Known(List<Long> floors, long fullScanDueMillis) {}

    Floors(Loop loop) {
        this.loop = loop;
    }

    Long[] of(long queueId) {
        Known known = byQueue.getIfPresent(queueId);
        List<Long> floors = known == null || loop.millis() >= known.fullScanDueMillis()
                ? Collections.nCopies(LANES, 0L)
                : known.floors();
        return floors.toArray(Long[]::new);
    }

    /** The horizon for the next scan, or null if that scan should read a new one. */
    @Nullable
    Long horizon() {
        if (loop.millis() < horizonDueMillis) {
            return horizon;
        }
        horizonDueMillis = loop.millis() + HORIZON_GOOD_FOR_MILLIS;
        return null;
    }

    void horizonIs(long newHorizon) {
        horizon = newHorizon;
    }

    /** Takes the floors that a committed scan reported. It began at {@code startMillis}. */
    void advance(long queueId, Long[] floors, long startMillis) {
        Known known = byQueue.getIfPresent(queueId);
        long now = loop.millis();
        long fullScanDue = known != null && startMillis < known.fullScanDueMillis()
                ? known.fullScanDueMillis()
                : now + Math.max(MIN_MILLIS_BETWEEN_FULL_SCANS, REST_FACTOR * (now - startMillis));
        byQueue.put(queueId, new Known(Arrays.asList(floors), fullScanDue));
    }
}
