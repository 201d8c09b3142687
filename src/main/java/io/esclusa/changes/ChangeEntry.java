package io.esclusa.changes;

import org.jspecify.annotations.Nullable;

/** A recorded {@link Change}. Its time is the database's, in epoch milliseconds. */
public record ChangeEntry(
        long id,
        long time,
        Actor.Origin by,
        @Nullable String accessKeyId,
        @Nullable String account,
        String kind,
        String name,
        @Nullable String before,
        @Nullable String after) {}
