package io.esclusa.blackbox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Product;

/** Runs the program as a client, in a UTF-8 locale and with nothing of this JVM's own settings. */
record CommandLine(Launch launch) {

    /** {@code output} is what it wrote to either stream. */
    record Ended(int exitCode, String output) {
        String expect(int expected) {
            assertThat(exitCode).as("the exit code, after:%n%s", output).isEqualTo(expected);
            return output;
        }
    }

    static CommandLine of(Instance server) {
        return new CommandLine(Launch.bare())
                .with("LC_ALL", "C.UTF-8")
                .with("ESCLUSA_URL", server.endpoint().url())
                .with("ESCLUSA_ADMIN_TOKEN", Launch.ADMIN_TOKEN);
    }

    CommandLine as(Account account) {
        return with("ESCLUSA_ACCESS_KEY_ID", account.accessKeyId())
                .with("ESCLUSA_ACCESS_KEY_SECRET", account.accessKeySecret());
    }

    CommandLine with(String variable, String value) {
        return new CommandLine(launch.with(variable, value));
    }

    Instance start(String... arguments) {
        return launch.running(Product.command(arguments)).spawn();
    }

    Ended run(String... arguments) {
        try (Instance program = start(arguments)) {
            return new Ended(program.awaitExit(), program.log());
        }
    }
}
