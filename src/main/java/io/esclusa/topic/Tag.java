package io.esclusa.topic;

import io.esclusa.error.ApiException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a message is marked with, and a subscription filters by. The empty tag stands for none. */
public record Tag(String value) {
    private static final Pattern SHAPE = Pattern.compile("[^\\p{C}]{0,16}");

    public static final Tag NONE = new Tag("");

    public Tag {
        value = value.strip();
        if (!SHAPE.matcher(value).matches()) {
            throw ApiException.invalid("A MessageTag or FilterTag has at most 16 characters, all printable.");
        }
    }

    public static Tag of(@Nullable String text) {
        return text == null ? NONE : new Tag(text);
    }

    public @Nullable String orNull() {
        return value.isEmpty() ? null : value;
    }

    /** Whether, as a filter, it lets through a message with that tag. */
    boolean admits(Tag messageTag) {
        return value.isEmpty() || equals(messageTag);
    }
}
