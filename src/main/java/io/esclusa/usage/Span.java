package io.esclusa.usage;

import io.esclusa.error.ApiException;
import io.esclusa.error.Range;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How far back a history goes, and in what steps. Single seconds are kept for ten minutes, and minutes for a day. */
public record Span(int seconds, int stepSeconds) {
    public static final Range SECONDS = new Range("seconds", 1, 86_400, "");
    public static final Range STEP_SECONDS = new Range("stepSeconds", 1, 3600, "");

    private static final int FINE_SECONDS = 600;
    private static final int USUAL_POINTS = 300;

    public Span {
        SECONDS.check(seconds);
        STEP_SECONDS.check(stepSeconds);
        if (seconds > FINE_SECONDS && stepSeconds % 60 != 0) {
            throw ApiException.invalid("Beyond 600 seconds only minutes are kept, so stepSeconds is a multiple of 60.");
        }
    }

    /** The default is five minutes, in about 300 steps. */
    public static Span of(@Nullable Integer seconds, @Nullable Integer stepSeconds) {
        int length = Objects.requireNonNullElse(seconds, USUAL_POINTS);
        SECONDS.check(length);
        int grain = length > FINE_SECONDS ? 60 : 1;
        return new Span(
                length, Objects.requireNonNullElse(stepSeconds, grain * covering(length, grain * USUAL_POINTS)));
    }

    int points() {
        return covering(seconds, stepSeconds);
    }

    private static int covering(int length, int step) {
        return (length + step - 1) / step;
    }
}
