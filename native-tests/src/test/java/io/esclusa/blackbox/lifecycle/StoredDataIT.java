package io.esclusa.blackbox.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Receiver;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Dumps that earlier versions made. This version must open each of them whole. */
class StoredDataIT {
    private static final Path FIXTURES = Product.CHECKOUT.resolve("native-tests/src/test/fixtures");
    private static final String DUMP = "dump.sql.gz";
    private static final String INVENTORY = "inventory.json";

    /** Longer ago than anything is kept, so that a new fixture is as stale at once as it will be in years. */
    private static final Duration AGE = Duration.ofDays(1000);

    /** Logged tables that only hold housekeeping's work in progress. */
    private static final List<String> TRANSIENT = List.of("census", "dropped_queue");

    /** Never change it: a dump holds the receiver's URL encrypted. It is below the ports that anything here is given. */
    private static final int RECEIVER_PORT = 19_412;

    @AutoClose
    private final Receiver receiver = new Receiver(RECEIVER_PORT);

    private final Database database = Database.fresh();

    static List<String> fixtures() throws IOException {
        try (Stream<Path> directories = Files.list(FIXTURES)) {
            return directories
                    .map(directory -> directory.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void aDumpOfAnEarlierVersionOpensWhole(String fixture) throws IOException {
        String json = Files.readString(FIXTURES.resolve(fixture).resolve(INVENTORY));
        String oldUrl = Json.read(json, Inventory.class).receiverUrl();
        Inventory inventory = Json.read(json.replace(oldUrl, receiver.url()), Inventory.class);
        try (InputStream dump = new GZIPInputStream(
                Files.newInputStream(FIXTURES.resolve(fixture).resolve(DUMP)))) {
            database.execute(new String(dump.readAllBytes(), UTF_8).replace(oldUrl, receiver.url()));
        }
        database.setClock(inventory.clock());

        try (Instance server = Stock.settings(Launch.on(database)).start()) {
            inventory.assertWholeIn(server, database, receiver);
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "fixture", matches = "true", disabledReason = "-Dfixture writes a new fixture")
    void aFixtureIsMadeOfTodaysSchema() throws IOException {
        Launch launch = Stock.settings(Launch.on(database));
        launch.start().close();
        database.setClock(database.clock() - AGE.toMillis());
        Inventory inventory;
        try (Instance server = launch.start()) {
            inventory = Stock.fill(server, database, receiver);
        }
        assertThat(emptyTables()).as("tables that Stock must fill").isSubsetOf(TRANSIENT);

        long version = database.number("select max(version::int) from esclusa.flyway_schema_history");
        Path directory = Files.createDirectory(Files.createDirectories(FIXTURES).resolve("schema-" + version));
        // Without psql's own commands, JDBC can load it.
        String sql = Shell.run("pg_dump --schema=esclusa --no-owner --no-privileges --inserts \"$0\"", database.url())
                .replaceAll("(?m)^\\\\(un)?restrict .*$", "");
        try (OutputStream dump = new GZIPOutputStream(Files.newOutputStream(directory.resolve(DUMP)))) {
            dump.write(sql.getBytes(UTF_8));
        }
        Files.writeString(directory.resolve(INVENTORY), Json.write(inventory) + "\n");
    }

    private List<String> emptyTables() {
        return database
                .column("select relname from pg_class where relnamespace = 'esclusa'::regnamespace"
                        + " and relkind = 'r' and relpersistence = 'p'")
                .stream()
                .filter(table -> database.number("select count(*) from esclusa." + table) == 0)
                .toList();
    }
}
