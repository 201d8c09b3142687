package io.esclusa.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;

/** Unguessable text that needs no quoting in a shell, a URL or a header. */
public final class Tokens {
    private static final String ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

    private Tokens() {}

    /** Each character carries almost 6 bits. */
    public static String random(int length) {
        return new SecureRandom()
                .ints(length, 0, ALPHABET.length())
                .map(ALPHABET::charAt)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    /** Compares in a time that depends only on the length of what was presented. */
    public static boolean matches(String presented, String secret) {
        return MessageDigest.isEqual(presented.getBytes(UTF_8), secret.getBytes(UTF_8));
    }
}
