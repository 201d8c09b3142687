package io.esclusa.error;

import org.jspecify.annotations.Nullable;

/** The bounds of a numeric field, and the refusal that names them. */
public record Range(String field, long min, long max, String unit) {

    public void check(long value) {
        if (value < min || value > max) {
            throw refusal(value);
        }
    }

    public ApiException refusal(long value) {
        return ApiException.invalid(
                "%s must be between %d and %d%s, but is %d.".formatted(field, min, max, suffix(), value));
    }

    public void checkIfGiven(@Nullable Number value) {
        if (value != null) {
            check(value.longValue());
        }
    }

    /** Reads the field from text, as it stands in XML, a query or a header. */
    public int parse(String text) {
        try {
            return Integer.parseInt(text.strip());
        } catch (NumberFormatException notANumber) {
            throw ApiException.invalid(
                    "%s must be a whole number between %d and %d%s.".formatted(field, min, max, suffix()));
        }
    }

    private String suffix() {
        return unit.isEmpty() ? "" : " " + unit;
    }
}
