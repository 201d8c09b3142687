package io.esclusa.app.http;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/** Reads the {@code Authorization} header. */
public final class AuthorizationHeader {
    private AuthorizationHeader() {}

    /** What follows the scheme, whose letter case does not matter, or null if the header has another scheme. */
    public static @Nullable String credentials(@Nullable String header, String scheme) {
        int length = scheme.length();
        return header != null && header.regionMatches(true, 0, scheme, 0, length) && header.startsWith(" ", length)
                ? header.substring(length + 1).strip()
                : null;
    }

    /** The refusal of a header that is absent, or not of the form that {@code expected} describes. */
    public static ApiException refusal(@Nullable String header, String expected) {
        return header == null
                ? new ApiException(
                        ErrorCode.MISSING_AUTHORIZATION_HEADER,
                        "The Authorization header is missing. It must be " + expected + ".")
                : new ApiException(
                        ErrorCode.INVALID_AUTHORIZATION_HEADER, "The Authorization header must be " + expected + ".");
    }
}
