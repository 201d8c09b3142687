package io.esclusa.push;

import java.security.PrivateKey;

/** The RSA key that signs topics' pushes, and its certificate as PEM. */
public record SigningKey(PrivateKey privateKey, String certificate) {
    @Override
    public String toString() {
        return "SigningKey";
    }
}
