package io.esclusa.manifest;

import io.esclusa.error.ApiException;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The field of a thing that may hold a secret. It leaves the server with {@link #HIDDEN} in the secret's place, and a
 * manifest that says the same keeps what is stored.
 *
 * @param mask hides the secret part of the field's text, which is its end
 */
public record Secret<V>(
        String field, Function<V, Optional<String>> read, BiFunction<V, String, V> write, UnaryOperator<String> mask) {
    public static final String HIDDEN = "(hidden)";

    static <V> Secret<V> none() {
        return new Secret<>("", value -> Optional.empty(), (value, text) -> value, text -> text);
    }

    /** Many services put the secret in the path. An endpoint that is no URL stays as it is. */
    static String maskPathAndQuery(String url) {
        return url.replaceFirst("(?i)^(https?://[^/?]+)[/?].+", "$1/" + HIDDEN);
    }

    V hide(V value) {
        return read.apply(value)
                .map(text -> write.apply(value, mask.apply(text)))
                .orElse(value);
    }

    V fillIn(V wanted, @Nullable V stored) {
        Optional<String> given = read.apply(wanted).filter(text -> text.endsWith(HIDDEN));
        if (given.isEmpty()) {
            return wanted;
        }
        return Optional.ofNullable(stored)
                .flatMap(read)
                .filter(text -> mask.apply(text).equals(given.get()))
                .map(text -> write.apply(wanted, text))
                .orElseThrow(() -> ApiException.invalid(
                        "%s stands for a stored secret, but this server has none for it. Give it as {env: NAME}."
                                .formatted(field)));
    }

    /** Whether the two differ in a way that does not show once they are hidden. */
    boolean changesUnseen(V before, V after) {
        return !read.apply(before).equals(read.apply(after))
                && read.apply(before).map(mask).equals(read.apply(after).map(mask));
    }
}
