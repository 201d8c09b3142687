package io.esclusa.changes;

import org.jspecify.annotations.Nullable;

/**
 * What became of one thing. The summaries are for people to read, and must hold no secret.
 *
 * @param accountId whose it is, or {@link #NO_ACCOUNT}
 * @param kind such as {@code quota} or {@code flow-rule}
 * @param before absent if the thing is new
 * @param after absent if it was removed
 */
public record Change(
        long accountId,
        String kind,
        String name,
        @Nullable String before,
        @Nullable String after) {
    public static final long NO_ACCOUNT = 0;
}
