package io.esclusa.message;

import io.esclusa.error.ApiException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A typed name and value that travels with a message. System properties are all of type {@code STRING}. */
public record Property(String name, String value, Type type) {
    /** The system property in which an outbox keeps a message's tag. No client sees it: SDKs would fail on it. */
    public static final String TAG = "MessageTag";

    /** What a value's text stands for. */
    public enum Type {
        STRING,
        NUMBER,
        BOOLEAN,
        BINARY;

        /** Reads a type in either letter case. A property that names none is a string. */
        public static Type parse(@Nullable String text) {
            try {
                return text == null ? STRING : valueOf(text.strip().toUpperCase(Locale.ROOT));
            } catch (IllegalArgumentException unknown) {
                throw ApiException.invalid("A property's Type must be STRING, NUMBER, BOOLEAN or BINARY.");
            }
        }
    }
}
