package io.esclusa.message;

import io.esclusa.error.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message as its sender wrote it, not yet checked.
 *
 * @param delaySeconds overrides the queue's delay
 * @param priority 1 is the highest; 0 stands for the default, as the Go SDK sends it
 * @param groupId asks for ordered delivery, which is refused
 */
public record Draft(
        String body,
        @Nullable Integer delaySeconds,
        @Nullable Integer priority,
        List<Property> userProperties,
        List<Property> systemProperties,
        @Nullable String groupId) {

    public static final Range PRIORITY = new Range("Priority", 1, 16, "");

    public static Draft of(String body) {
        return new Draft(body, null, null, List.of(), List.of(), null);
    }
}
