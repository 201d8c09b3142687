package io.esclusa.blackbox.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.esclusa.blackbox.harness.Unchecked;

/** JSON to and from records. A record names only the fields that tests look at, and null ones are not sent. */
public final class Json {
    private static final ObjectMapper MAPPER = new ObjectMapper()
            .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private Json() {}

    /** A string is taken to be JSON already. */
    public static String write(Object value) {
        return value instanceof String json ? json : Unchecked.get(() -> MAPPER.writeValueAsString(value));
    }

    public static <T> T read(String json, Class<T> type) {
        return Unchecked.get(() -> MAPPER.readValue(json, type));
    }

    /** Makes JSON from text with single quotes, which is easier to read in Java, and fills in its {@code %s}. */
    public static String of(String singleQuoted, Object... values) {
        return singleQuoted.replace('\'', '"').formatted(values);
    }
}
