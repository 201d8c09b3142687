package io.esclusa.install;

import io.esclusa.account.Tokens;

/** The bearer token of the operator's API. */
public final class OperatorToken {
    private final String token;

    public OperatorToken(String token) {
        this.token = token;
    }

    /** The time this takes depends on the length of {@code presented} alone. */
    public boolean matches(String presented) {
        return Tokens.matches(presented, token);
    }
}
