package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Receiver;
import io.esclusa.blackbox.harness.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Runs the commands of docs/backup.md, read from that page, on a server that holds every kind of stored thing. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BackupIT {
    private final Launch launch = Stock.settings(Launch.bare());
    private final DataDirectory data = DataDirectory.of(launch);
    private final Path desk = Unchecked.get(() -> Files.createTempDirectory(Product.TARGET, "backup"));

    @AutoClose
    private final Receiver receiver = new Receiver();

    @AutoClose
    private final Instance original = launch.start();

    private final Inventory inventory = Stock.fill(original, data.database(), receiver);

    @Test
    void anArchiveOfTheDataDirectoryRestoresEverythingAndIsRefusedWhileTheServerRuns() throws IOException {
        original.spawnIfEnded();
        original.awaitReady();
        type("ESCLUSA_DATA_DIR", data.root(), "if (" + commands("Back up the data directory") + ") then exit 1; fi");
        assertThat(desk.resolve("esclusa-data.tar.gz")).doesNotExist();

        original.close();
        type("ESCLUSA_DATA_DIR", data.root(), commands("Back up the data directory"));
        Launch elsewhere = Stock.settings(Launch.bare());
        DataDirectory restored = DataDirectory.of(elsewhere);
        type("ESCLUSA_DATA_DIR", restored.root(), commands("Restore the data directory"));

        try (Instance server = elsewhere.start()) {
            inventory.assertWholeIn(server, restored.database(), receiver);
        }
    }

    @Test
    void aDumpOfARunningServerRestoresEverythingInAnotherPostgres() throws IOException {
        assumeTrue(
                "true".equals(System.getenv("CI"))
                        || Shell.run("pg_dump --version; true").matches("(?s).*\\) (1[7-9]|[2-9]\\d)\\..*"),
                "It needs pg_dump and pg_restore 17 or newer on the PATH");
        original.spawnIfEnded();
        original.awaitReady();
        Database restored = Database.fresh();

        type("ESCLUSA_DATA_DIR", data.root(), commands("Dump the private PostgreSQL") + commands("Dump"));
        String masterKey = type(
                "ESCLUSA_DB_URL", restored.url(), commands("Restore a dump") + "printf %s \"$ESCLUSA_MASTER_KEY\"");

        try (Instance server = Stock.settings(Launch.on(restored))
                .with("ESCLUSA_MASTER_KEY", masterKey)
                .start()) {
            inventory.assertWholeIn(server, restored, receiver);
        }
    }

    private String type(String variable, Object value, String commands) {
        return Shell.run("set -e; cd \"$0\"; export " + variable + "=\"$1\"\n" + commands, desk, value);
    }

    /** The first block of commands under a heading. */
    private static String commands(String heading) throws IOException {
        Matcher block = Pattern.compile("(?s)### " + heading + "\n.*?```sh\n(.*?)```")
                .matcher(Files.readString(Product.CHECKOUT.resolve("docs/backup.md")));
        assertThat(block.find()).as(heading).isTrue();
        return block.group(1);
    }
}
