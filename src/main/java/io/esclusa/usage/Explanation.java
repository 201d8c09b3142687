package io.esclusa.usage;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a request from its id.
 *
 * @param time when it was answered, to the second, in epoch milliseconds
 * @param policy absent if the request was not throttled
 * @param throttled what that policy refused around that time, most first; the request is among them
 */
public record Explanation(long time, @Nullable String policy, List<Throttling> throttled) {}
