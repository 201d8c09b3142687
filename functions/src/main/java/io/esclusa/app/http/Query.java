package io.esclusa.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.error.Range;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query string. Names match in any letter case, and {@code +} stays a plus: most SDKs do not escape it. */
public record Query(List<Item> items) {
    private static final Query EMPTY = new Query(List.of());

    /** A name and its value as they stand on the request line. */
    public record Item(String name, String rawValue) {}

    public static Query parse(@Nullable String raw) {
        if (raw == null) {
            return EMPTY;
        }
        List<Item> items = new ArrayList<>(2);
        for (String pair : raw.split("&", -1)) {
            int equals = pair.indexOf('=');
            if (equals >= 0) {
                items.add(new Item(pair.substring(0, equals), pair.substring(equals + 1)));
            } else if (!pair.isEmpty()) {
                items.add(new Item(pair, ""));
            }
        }
        return new Query(items);
    }

    public @Nullable String text(String name) {
        String found = null;
        for (Item item : items) {
            if (item.name().equalsIgnoreCase(name)) {
                if (found != null) {
                    throw invalid(name, "is given twice");
                }
                found = item.rawValue();
            }
        }
        return found == null ? null : decode(name, found);
    }

    public @Nullable Integer number(String name, Range range) {
        String text = text(name);
        return text == null ? null : range.parse(text);
    }

    /** False if it is left out. */
    public boolean flag(String name) {
        String text = text(name);
        if (text != null && !text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw invalid(name, "must be true or false");
        }
        return Boolean.parseBoolean(text);
    }

    /** For a query that a framework will decode, and would refuse without a reason. */
    void checkEscapes() {
        for (Item item : items) {
            decode(item.name(), item.name() + "=" + item.rawValue());
        }
    }

    private static String decode(String name, String rawValue) {
        try {
            return rawValue.indexOf('%') < 0 ? rawValue : URLDecoder.decode(rawValue.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException badEscape) {
            throw invalid(name, "has a % that two hexadecimal digits do not follow");
        }
    }

    private static ApiException invalid(String name, String fault) {
        return new ApiException(ErrorCode.INVALID_QUERY_STRING, "The query item %.100s %s.".formatted(name, fault));
    }
}
