package io.esclusa.queue;

import io.esclusa.error.ApiException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The payloads that a purge or a redrive has yet to go through. Without {@code belowId}, all that were sent so far. */
public record Stretch(long fromId, @Nullable Long belowId) {
    public static final Stretch ALL = new Stretch(0, null);

    private static final int RADIX = 36;
    private static final Pattern MARKER = Pattern.compile("([0-9a-z]{1,12})-([0-9a-z]{1,12})");

    public static Stretch ofMarker(@Nullable String marker) {
        if (marker == null) {
            return ALL;
        }
        Matcher ids = MARKER.matcher(marker);
        if (!ids.matches()) {
            throw ApiException.invalid("marker must be the nextMarker of an earlier call.");
        }
        return new Stretch(Long.parseLong(ids.group(1), RADIX), Long.parseLong(ids.group(2), RADIX));
    }

    public @Nullable String marker() {
        return belowId == null ? null : Long.toString(fromId, RADIX) + "-" + Long.toString(belowId, RADIX);
    }
}
