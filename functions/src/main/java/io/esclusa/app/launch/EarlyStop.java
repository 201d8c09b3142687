package io.esclusa.app.launch;

import java.util.List;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * A process that is told to stop while Quarkus boots can add no shutdown hook, and Quarkus reports that as a failed
 * start. Nothing has been served by then, so there is nothing to report.
 */
final class EarlyStop {
    private EarlyStop() {}

    static void keepQuiet() {
        for (String name : List.of("io.quarkus.runtime.Quarkus", "io.quarkus.runtime.Application")) {
            Logger.getLogger(name).setFilter(entry -> !isRefusedHook(entry.getThrown()));
        }
    }

    private static boolean isRefusedHook(@Nullable Throwable failure) {
        return failure != null
                && ((failure instanceof IllegalStateException && "Shutdown in progress".equals(failure.getMessage()))
                        || isRefusedHook(failure.getCause()));
    }
}
