package io.esclusa.page;

import io.esclusa.error.ApiException;
import io.esclusa.error.Range;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which part of a listing to return.
 *
 * @param prefix only names that start with this
 * @param marker an earlier page's {@code nextMarker}, or empty for the first page
 */
public record PageRequest(String prefix, String marker, int size) {
    public static final Range SIZE = new Range("x-mns-ret-number", 1, 1000, "");
    private static final Pattern NAME_PART = Pattern.compile("[\\x20-\\x7E]{0,256}");

    public PageRequest {
        SIZE.check(size);
        if (!NAME_PART.matcher(prefix).matches() || !NAME_PART.matcher(marker).matches()) {
            throw ApiException.invalid("A listing's prefix and marker are at most 256 printable ASCII characters.");
        }
    }

    public static PageRequest of(@Nullable String prefix, @Nullable String marker, @Nullable Integer size) {
        return new PageRequest(
                prefix == null ? "" : prefix, marker == null ? "" : marker, size == null ? (int) SIZE.max() : size);
    }

    /** Where the page starts, in a listing that runs from the highest id down. */
    public long newestId() {
        try {
            return marker.isEmpty() ? Long.MAX_VALUE : Long.parseLong(marker);
        } catch (NumberFormatException notANumber) {
            throw ApiException.invalid("The marker must be the nextMarker of an earlier page.");
        }
    }

    /** Makes the page from a query that asked for one entry more than {@link #size}. */
    public <T> Page<T> cut(List<T> found, Function<T, String> nameOf) {
        return found.size() <= size
                ? new Page<>(found, null)
                : new Page<>(found.subList(0, size), nameOf.apply(found.get(size)));
    }
}
