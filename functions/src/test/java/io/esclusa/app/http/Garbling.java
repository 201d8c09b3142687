package io.esclusa.app.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.error.ApiException;
import java.io.ByteArrayOutputStream;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Checks that a parser, given any damaged form of a good input, either reads it or refuses it properly. */
public final class Garbling {
    private static final int ROUNDS = 3000;
    private static final byte[] MEANINGFUL = "<>/&#;\"'{}[]:,=%?!-+.eE09 \\\r\n\0".getBytes(UTF_8);

    private Garbling() {}

    public static void textNeverCrashes(String sample, Consumer<String> parser) {
        neverCrashes(sample, bytes -> parser.accept(new String(bytes, ISO_8859_1)));
    }

    public static void neverCrashes(String sample, Consumer<byte[]> parser) {
        byte[] good = sample.getBytes(UTF_8);
        parser.accept(good);
        SplittableRandom random = new SplittableRandom(sample.hashCode());
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] input = good;
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                input = garble(input, random);
            }
            try {
                parser.accept(input);
            } catch (ApiException refusal) {
                assertThat(refusal.code().status()).isBetween(400, 499);
                assertThat(refusal.getMessage()).doesNotContain("io.esclusa", "java.", "com.fasterxml");
                refused++;
            } catch (RuntimeException crash) {
                throw new AssertionError("Crashed on " + new String(input, ISO_8859_1), crash);
            }
        }
        assertThat(refused).isPositive();
    }

    /** Replaces a stretch, which may be empty, by nothing, by one byte, or by another stretch. */
    private static byte[] garble(byte[] input, SplittableRandom random) {
        int from = random.nextInt(input.length + 1);
        int to = Math.min(input.length, from + random.nextInt(random.nextInt(4) == 0 ? input.length + 1 : 3));
        ByteArrayOutputStream garbled = new ByteArrayOutputStream();
        garbled.write(input, 0, from);
        switch (random.nextInt(4)) {
            case 0 -> garbled.write(random.nextInt(256));
            case 1 -> garbled.write(MEANINGFUL[random.nextInt(MEANINGFUL.length)]);
            case 2 -> {
                int start = random.nextInt(input.length + 1);
                garbled.write(input, start, random.nextInt(input.length - start + 1));
            }
            default -> {}
        }
        garbled.write(input, to, input.length - to);
        return garbled.toByteArray();
    }
}
