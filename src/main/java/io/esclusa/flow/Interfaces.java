package io.esclusa.flow;

import io.esclusa.call.Operation;
import io.esclusa.error.ApiException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** The names of interfaces, and the patterns that match them, in which {@code *} stands for any run of characters. */
final class Interfaces {
    static final int MAX_PATTERN_LENGTH = 256;
    static final int MAX_NAME_LENGTH = 8192;

    /** Those of the application {@code esclusa}. */
    static final List<String> OWN = Arrays.stream(Operation.values())
            .filter(operation -> operation != Operation.ADMIT)
            .map(Operation::interfaceName)
            .toList();

    private Interfaces() {}

    static void check(String field, String text, int maxLength) {
        if (text.isEmpty()
                || text.length() > maxLength
                || text.codePoints()
                        .anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
            throw ApiException.invalid(
                    "%s must be text of 1 to %d characters, without control characters.".formatted(field, maxLength));
        }
    }

    /** Never backtracks, so no name can make it slow. */
    static Predicate<String> matcher(String pattern) {
        String[] parts = pattern.split("\\*", -1);
        if (parts.length == 1) {
            return pattern::equals;
        }
        String last = parts[parts.length - 1];
        return name -> {
            int from = name.startsWith(parts[0]) ? parts[0].length() : -1;
            for (int i = 1; i < parts.length - 1 && from >= 0; i++) {
                int found = name.indexOf(parts[i], from);
                from = found < 0 ? -1 : found + parts[i].length();
            }
            return from >= 0 && name.length() - from >= last.length() && name.endsWith(last);
        };
    }

    static List<String> ownMatching(String pattern) {
        return OWN.stream().filter(matcher(pattern)).toList();
    }
}
