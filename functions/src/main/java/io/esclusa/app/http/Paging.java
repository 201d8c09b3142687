package io.esclusa.app.http;

import io.esclusa.error.Range;
import io.esclusa.page.PageRequest;
import org.jspecify.annotations.Nullable;

/** The fields {@code prefix}, {@code marker} and {@code pageSize} of a listing in the JSON interfaces. */
public final class Paging {
    private static final Range SIZE = new Range("pageSize", PageRequest.SIZE.min(), PageRequest.SIZE.max(), "");

    private Paging() {}

    public static PageRequest ofQuery(@Nullable String prefix, @Nullable String marker, @Nullable String pageSize) {
        return of(prefix, marker, pageSize == null ? null : SIZE.parse(pageSize));
    }

    public static PageRequest of(@Nullable String prefix, @Nullable String marker, @Nullable Integer pageSize) {
        SIZE.checkIfGiven(pageSize);
        return PageRequest.of(prefix, marker, pageSize);
    }
}
