package io.esclusa.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.account.Tokens;
import io.esclusa.error.ApiException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** The text that stands in a URL. Only its digest is stored. */
public record TokenSecret(String text) {
    private static final Pattern SHAPE = Pattern.compile("[A-Za-z0-9._~-]{32,256}");

    public TokenSecret {
        if (!SHAPE.matcher(text).matches()) {
            throw ApiException.invalid("A token has 32 to 256 letters, digits, dots, hyphens, tildes and underscores.");
        }
    }

    static TokenSecret generate() {
        return new TokenSecret("esct_" + Tokens.random(40));
    }

    /** A secret this long needs neither a salt nor a slow hash. */
    static String digestOf(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    @Override
    public String toString() {
        return "(a secret)";
    }
}
