package io.esclusa.blackbox.harness;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Programs that some tests need, and that a developer's machine may lack. */
public final class Programs {

    private Programs() {}

    /** Whether a test that needs them should run. Under {@code CI=true} it always does, so that it fails without them. */
    public static boolean expected(String... programs) {
        return "true".equals(System.getenv("CI")) || Arrays.stream(programs).allMatch(Programs::isOnPath);
    }

    private static boolean isOnPath(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
    }
}
