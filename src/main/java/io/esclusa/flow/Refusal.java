package io.esclusa.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.error.Range;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An answer to give in place of the usual 429. Its status is an error's, or a client would take it for success. */
public record Refusal(int status, String contentType, String body) {
    private static final Range STATUS = new Range("refusal.status", 400, 599, "");
    private static final Range BODY_LENGTH = new Range("The length of refusal.body", 0, 16_384, "characters");
    private static final Pattern CONTENT_TYPE =
            Pattern.compile("[\\w.+-]{1,64}/[\\w.+-]{1,64}( ?;[\\x20-\\x7E]{1,128})?");

    public Refusal {
        STATUS.check(status);
        BODY_LENGTH.check(body.length());
        if (!CONTENT_TYPE.matcher(contentType).matches()) {
            throw ApiException.invalid("refusal.contentType must be a media type, such as text/html.");
        }
        if (body.indexOf('\0') >= 0 || !UTF_8.newEncoder().canEncode(body)) {
            throw ApiException.invalid("refusal.body must be text, without NUL characters or lone surrogates.");
        }
    }

    /** Fills in what is left out. */
    public static Refusal of(@Nullable Integer status, @Nullable String contentType, @Nullable String body) {
        return new Refusal(
                Objects.requireNonNullElse(status, ErrorCode.TOO_MANY_REQUESTS.status()),
                Objects.requireNonNullElse(contentType, "text/plain"),
                Objects.requireNonNullElse(body, ""));
    }

    /** From the three columns that hold one, or none. */
    static @Nullable Refusal stored(@Nullable Integer status, @Nullable String contentType, @Nullable String body) {
        return status == null ? null : of(status, contentType, body);
    }

    /** For the record of changes, where the hash shows that a body changed. */
    String summary() {
        return "refusal %d %s (%d characters, hash %08x)"
                .formatted(status, contentType, body.length(), body.hashCode());
    }
}
