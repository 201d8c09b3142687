package io.esclusa.app.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.app.error.CannotStart;
import io.quarkus.runtime.ImageMode;
import java.io.IOException;

/**
 * Runs the migrations. The native executable leaves them to a second process of itself: Flyway and JDBC would otherwise
 * stay resident, a tenth of an idle instance's memory, and never be used again.
 */
public final class Migrator {
    public static final String COMMAND = "migrate-for-server";

    private Migrator() {}

    /** The second process. Its output is the reason, if it fails. */
    public static int runAsChild(Environment environment) {
        try {
            Migrations.apply(
                    environment.database().orElseThrow(), BuildInfo.read().schemaDigest());
            return 0;
        } catch (CannotStart refusal) {
            System.out.println(refusal.reason());
            return 1;
        }
    }

    static void migrate(DatabaseUrl url, String schemaDigest) {
        if (ImageMode.current() == ImageMode.JVM) {
            Migrations.apply(url, schemaDigest);
            return;
        }
        String self = ProcessHandle.current().info().command().orElseThrow();
        ProcessBuilder builder = new ProcessBuilder(self, COMMAND).redirectErrorStream(true);
        builder.environment().put(Environment.DB_URL, url.withPassword());
        try {
            Process child = builder.start();
            String output = new String(child.getInputStream().readAllBytes(), UTF_8);
            if (child.onExit().join().exitValue() != 0) {
                throw new CannotStart(output.isBlank() ? "the migration was interrupted." : output);
            }
        } catch (IOException e) {
            throw new CannotStart("the migration cannot be run: " + e.getMessage());
        }
    }
}
