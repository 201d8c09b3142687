package io.esclusa.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;

/** The bearer token of the operator's API. */
public final class OperatorToken {
    private final byte[] token;

    public OperatorToken(String token) {
        this.token = token.getBytes(UTF_8);
    }

    /** The time this takes depends on the length of {@code presented} alone. */
    public boolean matches(String presented) {
        return MessageDigest.isEqual(presented.getBytes(UTF_8), token);
    }
}
