package io.esclusa.topic;

import io.esclusa.error.ApiException;
import java.util.Arrays;

/** Reads an attribute that is one of a few words, in either letter case. */
final class Keywords {
    private Keywords() {}

    static <E extends Enum<E>> E parse(String field, E[] choices, String text) {
        return Arrays.stream(choices)
                .filter(choice -> choice.name().equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> ApiException.invalid(field + " must be one of " + Arrays.toString(choices) + "."));
    }
}
