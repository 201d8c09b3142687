package io.esclusa.account;

import io.esclusa.call.Caller;

/** An access key's secret, and whom it stands for. */
public record Credential(Caller caller, String secret) {

    public boolean hasSecret(String presented) {
        return Tokens.matches(presented, secret);
    }

    @Override
    public String toString() {
        return caller.toString();
    }
}
