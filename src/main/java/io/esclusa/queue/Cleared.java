package io.esclusa.queue;

import org.jspecify.annotations.Nullable;

/**
 * What one call of a purge or a redrive did.
 *
 * @param messages how many it removed or moved
 * @param nextMarker present if there is more to do
 */
public record Cleared(long messages, @Nullable String nextMarker) {}
