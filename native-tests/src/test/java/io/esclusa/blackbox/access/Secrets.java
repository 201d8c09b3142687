package io.esclusa.blackbox.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.blackbox.harness.Launch;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The secrets of these tests all hold one mark, so a leak of any shows, whether as text, in hexadecimal or in Base64. */
final class Secrets {
    private static final String MARK = "t0p-s3cret-mark";
    private static final List<String> TRACES = Stream.of(MARK, Launch.ADMIN_TOKEN, Launch.MASTER_KEY)
            .flatMap(Secrets::spellings)
            .toList();

    private Secrets() {}

    static String next() {
        return MARK + UUID.randomUUID();
    }

    /** The lines that give a secret away. */
    static List<String> in(String text) {
        return text.lines()
                .filter(line -> TRACES.stream().anyMatch(line::contains))
                .toList();
    }

    /** Base64 works in threes, so the secret may stand at any of three offsets. */
    private static Stream<String> spellings(String secret) {
        byte[] bytes = secret.getBytes(UTF_8);
        return Stream.concat(
                Stream.of(secret, HexFormat.of().formatHex(bytes)),
                IntStream.range(0, 3)
                        .mapToObj(skip ->
                                Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, skip, skip + 12))));
    }
}
