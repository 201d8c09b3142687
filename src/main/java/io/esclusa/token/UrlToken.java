package io.esclusa.token;

import org.jspecify.annotations.Nullable;

/**
 * A URL token, as the operator sees it.
 *
 * @param generated its secret, if that was made by the call that returns this
 */
public record UrlToken(
        String name,
        Scope scope,
        long createdAtMillis,
        @Nullable TokenSecret generated) {}
