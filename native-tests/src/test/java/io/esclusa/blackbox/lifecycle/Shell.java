package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.harness.Child;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs what an operator would type. */
public final class Shell {
    private Shell() {}

    /** Returns the output, and fails unless the script succeeds. The arguments are its {@code $0}, {@code $1}, ... */
    public static String run(String script, Object... arguments) {
        List<String> command = new ArrayList<>(List.of("sh", "-c", script));
        Arrays.stream(arguments).map(Object::toString).forEach(command::add);
        try (Child shell = new Child("shell", new ProcessBuilder(command))) {
            assertThat(shell.awaitExit()).as("%s gave %s", script, shell.log()).isZero();
            return shell.log();
        }
    }
}
