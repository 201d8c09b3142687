package io.esclusa.install;

import java.security.SecureRandom;
import java.util.HexFormat;

public final class Secrets {
    private Secrets() {}

    /** 192 random bits, in characters that are safe in a URL, a header and a shell. */
    public static String generate() {
        byte[] bytes = new byte[24];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
