package io.esclusa.quota;

import io.esclusa.error.ApiException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an account applies for. With a start and an end, in epoch milliseconds, it is a reservation. */
public record Ask(
        int tps, @Nullable Long startTime, @Nullable Long endTime, String reason) {
    private static final int MAX_DAYS_LONG = 31;
    private static final int MAX_DAYS_AHEAD = 366;
    private static final Pattern REMARK = Pattern.compile("[^\\p{Cc}\\p{Cs}]*");
    private static final int MAX_REMARK_LENGTH = 500;

    public Ask {
        QuotaChange.TPS.check(tps);
        checkRemark("reason", reason);
        if ((startTime == null) != (endTime == null)) {
            throw ApiException.invalid("A reservation needs both startTime and endTime.");
        }
        if (startTime != null && endTime != null) {
            if (startTime < 0 || endTime <= startTime) {
                throw ApiException.invalid("startTime and endTime are epoch milliseconds, and endTime is the later.");
            }
            if (endTime - startTime > Duration.ofDays(MAX_DAYS_LONG).toMillis()) {
                throw ApiException.invalid("A reservation lasts at most " + MAX_DAYS_LONG + " days.");
            }
        }
    }

    static void checkRemark(String field, String text) {
        if (text.length() > MAX_REMARK_LENGTH || !REMARK.matcher(text).matches()) {
            throw ApiException.invalid("%s is one line of at most %d characters, without control characters."
                    .formatted(field, MAX_REMARK_LENGTH));
        }
    }

    void checkAgainstClock(long now) {
        if (endTime != null && endTime <= now) {
            throw ApiException.invalid("endTime has passed. It is in epoch milliseconds, and the time is " + now + ".");
        }
        if (startTime != null
                && startTime > now + Duration.ofDays(MAX_DAYS_AHEAD).toMillis()) {
            throw ApiException.invalid("startTime is at most " + MAX_DAYS_AHEAD + " days ahead.");
        }
    }
}
