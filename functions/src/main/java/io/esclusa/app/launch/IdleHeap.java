package io.esclusa.app.launch;

import io.quarkus.runtime.ImageMode;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.graalvm.nativeimage.RuntimeOptions;

/**
 * Gives the native executable's young generation back to the system while nothing happens. Speed needs a large one,
 * and left alone it stays resident once it has been used.
 */
@Singleton
class IdleHeap {
    private static final long CHECK_EVERY_MILLIS = 1000;

    /** Housekeeping alone allocates less than this between two checks. */
    private static final long IDLE_BYTES = 1 << 20;

    private static final long WORTH_A_COLLECTION_BYTES = 4 << 20;
    private static final String KEPT_FREE = "MaxHeapFree";

    private long usedAtLastCheck;
    private long allocatedSinceRelease;

    void start(@Observes StartupEvent started, Vertx vertx) {
        if (ImageMode.current() != ImageMode.JVM) {
            vertx.setPeriodic(CHECK_EVERY_MILLIS, timer -> check());
        }
    }

    private void check() {
        long growth = usedBytes() - usedAtLastCheck;
        // Less than before means that a collection has run, so the young generation was full.
        allocatedSinceRelease += growth < 0 ? WORTH_A_COLLECTION_BYTES : growth;
        if (growth >= 0 && growth < IDLE_BYTES && allocatedSinceRelease >= WORTH_A_COLLECTION_BYTES) {
            release();
            allocatedSinceRelease = 0;
        }
        usedAtLastCheck = usedBytes();
    }

    private static void release() {
        Long usual = RuntimeOptions.get(KEPT_FREE);
        RuntimeOptions.set(KEPT_FREE, 1L);
        System.gc();
        RuntimeOptions.set(KEPT_FREE, usual);
    }

    private static long usedBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
