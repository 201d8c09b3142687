package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;

/** A start that must not succeed. */
final class Refusal {
    private Refusal() {}

    /** Checks that the program fails with one line and nothing else, and returns the line. */
    static String of(Launch launch) {
        try (Instance instance = launch.spawn()) {
            assertThat(instance.awaitExit()).as(instance.log()).isEqualTo(1);
            assertThat(instance.log()).hasLineCount(1).startsWith("Esclusa cannot start: ");
            return instance.log();
        }
    }
}
