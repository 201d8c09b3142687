package io.esclusa.app.mns.signing;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** {@code Date} headers. One changes once a second, so each is parsed or printed once. Any thread may use this. */
public final class HttpDates {
    private static final Duration MAX_SKEW = Duration.ofMinutes(15);
    private static final DateTimeFormatter PRINTED = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    /** Several, since clients' clocks differ. */
    private static final int REMEMBERED = 64;

    private record Stamp(String text, Instant time) {}

    private final Clock clock;
    private final AtomicReferenceArray<Stamp> parsed = new AtomicReferenceArray<>(REMEMBERED);
    private volatile Stamp printed = new Stamp("", Instant.MIN);

    public HttpDates(Clock clock) {
        this.clock = clock;
    }

    public String now() {
        long second = clock.millis() / 1000;
        Stamp latest = printed;
        if (latest.time().getEpochSecond() != second) {
            Instant time = Instant.ofEpochSecond(second);
            latest = new Stamp(PRINTED.format(time), time);
            printed = latest;
        }
        return latest.text();
    }

    /** The request's date, which must be recent: that bounds how long a captured request can be replayed. */
    public Instant freshDateOf(SignedRequest request) {
        Instant date = parse(request.date());
        if (Math.abs(clock.millis() / 1000 - date.getEpochSecond()) > MAX_SKEW.toSeconds()) {
            throw new ApiException(
                    ErrorCode.TIME_EXPIRED,
                    "The request's date is more than %d minutes from the server's, which is %s."
                            .formatted(MAX_SKEW.toMinutes(), now()));
        }
        return date;
    }

    private Instant parse(String text) {
        if (text.isEmpty()) {
            throw new ApiException(ErrorCode.MISSING_DATE_HEADER, "A Date or x-mns-date header is required.");
        }
        int slot = Math.floorMod(text.hashCode(), REMEMBERED);
        Stamp known = parsed.get(slot);
        if (known != null && known.text().equals(text)) {
            return known.time();
        }
        try {
            Instant time = DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from);
            parsed.set(slot, new Stamp(text, time));
            return time;
        } catch (DateTimeException malformed) {
            throw new ApiException(ErrorCode.INVALID_DATE_HEADER, "The date must be written like " + now() + ".");
        }
    }
}
