package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineIT {
    private final Launch shared = Launch.bare()
            .with("ESCLUSA_DB_URL", "postgresql://me:s3cret@" + Ports.LOOPBACK + ":" + Ports.free() + "/jobs")
            .with("ESCLUSA_MASTER_KEY", Launch.MASTER_KEY);

    @ParameterizedTest
    @CsvSource({
        "--help, 0, serve",
        "--version, 0, esclusa 0.",
        "serve --help, 0, ESCLUSA_DB_URL",
        "srve, 2, Did you mean: esclusa serve",
        "serve --fast, 2, Unknown option"
    })
    void answersWithoutStartingAnything(String arguments, int exitCode, String words) {
        Launch launch = Launch.bare().running(Product.command(arguments.split(" ", -1)));

        try (Instance program = launch.spawn()) {
            assertThat(program.awaitExit()).isEqualTo(exitCode);
            assertThat(program.log()).contains(words).doesNotContain("Quarkus");
        }
        assertThat(DataDirectory.of(launch).root()).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "ESCLUSA_MASTER_KEY, '', needs ESCLUSA_MASTER_KEY",
        "ESCLUSA_MASTER_KEY, s3cret, 32 or more characters",
        "ESCLUSA_ACCESS_KEY_SECRET, s3cret, set both",
        "ESCLUSA_DB_URL, mysql://me:s3cret@localhost/jobs, must look like"
    })
    void aBadSettingIsNamedButNotQuoted(String variable, String value, String words) {
        assertThat(Refusal.of(shared.with(variable, value))).contains(words).doesNotContain("s3cret");
    }

    @Test
    void anAbsentDatabaseIsNamed() {
        assertThat(Refusal.of(shared)).contains("/jobs", "Connection refused").doesNotContain("s3cret");
    }
}
