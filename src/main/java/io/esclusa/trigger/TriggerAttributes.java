package io.esclusa.trigger;

import static java.util.Objects.requireNonNullElse;

import io.esclusa.error.ApiException;
import io.esclusa.error.Range;
import io.esclusa.outbound.TargetUrl;
import io.esclusa.queue.QueueName;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A trigger's settings. Its two limits hold for all instances together.
 *
 * @param contentType if given, an event's data is the message's body alone, of this type; if not, the message as JSON
 */
public record TriggerAttributes(
        QueueName queue,
        TargetUrl url,
        int ratePerSecond,
        int concurrency,
        int timeoutSeconds,
        String eventType,
        @Nullable String contentType,
        boolean enabled) {

    public static final Range RATE = new Range("ratePerSecond", 1, 10_000, "");
    public static final Range CONCURRENCY = new Range("concurrency", 1, 256, "");
    public static final Range TIMEOUT = new Range("timeoutSeconds", 1, 300, "seconds");

    private static final Pattern EVENT_TYPE = Pattern.compile("[\\w.:/-]{1,256}");
    private static final Pattern CONTENT_TYPE = Pattern.compile("[\\w.+-]{1,64}/[\\w.+-]{1,128}( *;[ -~]{1,128})?");

    public TriggerAttributes {
        RATE.check(ratePerSecond);
        CONCURRENCY.check(concurrency);
        TIMEOUT.check(timeoutSeconds);
        if (!EVENT_TYPE.matcher(eventType).matches()) {
            throw ApiException.invalid("eventType has 1 to 256 letters, digits and the characters . : / _ -");
        }
        if (contentType != null && !CONTENT_TYPE.matcher(contentType).matches()) {
            throw ApiException.invalid("contentType must be a media type, such as application/json.");
        }
    }

    /** From the fields of a request. Those left out get the defaults. */
    public static TriggerAttributes of(
            String queue,
            String url,
            @Nullable Integer ratePerSecond,
            @Nullable Integer concurrency,
            @Nullable Integer timeoutSeconds,
            @Nullable String eventType,
            @Nullable String contentType,
            @Nullable Boolean enabled) {
        return new TriggerAttributes(
                new QueueName(queue),
                TargetUrl.parse(url.strip()).orElseThrow(() -> ApiException.invalid("url " + TargetUrl.RULE)),
                requireNonNullElse(ratePerSecond, 100),
                requireNonNullElse(concurrency, 10),
                requireNonNullElse(timeoutSeconds, 20),
                requireNonNullElse(eventType, "esclusa.message"),
                contentType,
                requireNonNullElse(enabled, true));
    }
}
