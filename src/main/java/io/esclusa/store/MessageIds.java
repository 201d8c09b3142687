package io.esclusa.store;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Makes message ids. */
public final class MessageIds {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    // One generator has only 64 bits of state, and an id needs 128.
    private final RandomGenerator highBits = new SplittableRandom(new SecureRandom().nextLong());
    private final RandomGenerator lowBits = new SplittableRandom(new SecureRandom().nextLong());

    public byte[] next() {
        return ByteBuffer.allocate(Bundle.ID_BYTES)
                .putLong(highBits.nextLong())
                .putLong(lowBits.nextLong())
                .array();
    }

    public static byte[] parse(String text) {
        return HEX.parseHex(text);
    }

    public static String text(byte[] id) {
        return HEX.formatHex(id);
    }
}
