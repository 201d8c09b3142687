package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esclusa.blackbox.client.OperatorClient;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A server with no settings but an awkward data directory. */
class FirstStartIT {
    private static Launch launch;
    private static DataDirectory data;
    private static Instance server;

    @BeforeAll
    static void start() {
        Path awkward = DataDirectory.of(Launch.bare()).root().resolve("it's my $HOME " + "long".repeat(40));
        launch = Launch.bare().with("ESCLUSA_DATA_DIR", awkward);
        data = DataDirectory.of(launch);
        server = launch.start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void thePrintedLineWorksAsPrinted() {
        String log = Wait.until("the line is printed", server::log, text -> text.contains("/fn/send"));
        String line =
                log.lines().filter(text -> text.contains("curl ")).findFirst().orElseThrow();

        assertThat(Shell.run(line)).contains("messageId");
        assertThat(server.functions(data.defaultAccount()).take("hello").body()).isEqualTo("Hello");
    }

    @Test
    void theGeneratedTokenOpensTheOperatorsApi() {
        String token = data.credential("ESCLUSA_ADMIN_TOKEN");

        new OperatorClient(server.endpoint(), token).succeed("GET", "/admin/accounts/default", "");
        new OperatorClient(server.endpoint(), token + "0")
                .call("GET", "/admin/accounts/default")
                .expect(401);
    }

    @Test
    void secretsAreInNeitherTheLogNorTheTables() {
        String[] secrets = {
            data.credential("ESCLUSA_ADMIN_TOKEN"),
            data.defaultAccount().accessKeySecret(),
            data.read("master.key"),
            data.read("postgres.password")
        };
        data.sql("checkpoint");

        assertThat(server.log()).doesNotContain(secrets);
        // Tables are the files named by numbers. Others, such as the catalog's cache, come and go while grep runs.
        for (String secret : secrets) {
            assertThat(Shell.run(
                            "grep -rlF --include='[0-9]*' -e \"$1\" \"$0\" || [ $? = 1 ]",
                            data.cluster().resolve("base"),
                            secret))
                    .isEmpty();
        }
    }

    @Test
    void everythingInTheDataDirectoryIsClosedToOtherUsers() throws IOException {
        try (Stream<Path> entries = Files.walk(data.root(), 1)) {
            assertThat(entries)
                    .hasSizeGreaterThan(4)
                    .allSatisfy(entry -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(entry)))
                            .as(entry.toString())
                            .endsWith("------"));
        }
    }

    @Test
    void theDatabaseWantsItsPassword() {
        assertThatThrownBy(() -> data.connect("postgres").close())
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("password authentication failed");
        assertThat(data.sql("select string_agg(distinct auth_method, ',') from pg_hba_file_rules"))
                .isEqualTo("scram-sha-256");
    }

    @ParameterizedTest
    @CsvSource({
        "fsync, on",
        "synchronous_commit, on",
        "full_page_writes, on",
        "server_encoding, UTF8",
        "listen_addresses, 127.0.0.1",
        "autovacuum_naptime, 5s"
    })
    void theDatabaseIsDurableAndLocal(String setting, String value) {
        assertThat(data.sql("show " + setting)).isEqualTo(value);
    }

    @Test
    void aSecondServerOnTheSameDirectoryIsRefusedAndHarmsNothing() {
        ProcessHandle postmaster = data.postmaster();

        assertThat(Refusal.of(launch.with("QUARKUS_HTTP_PORT", Ports.free()))).contains("another server is using");
        assertThat(data.postmaster()).isEqualTo(postmaster);
        assertThat(server.isReady()).isTrue();
    }
}
