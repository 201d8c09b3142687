package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.harness.Child;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** However a server and its private PostgreSQL end, an acknowledged message is there afterwards. */
class RecoveryIT {
    private static final Launch LAUNCH = Launch.bare();
    private static final DataDirectory DATA = DataDirectory.of(LAUNCH);
    private static Instance server;
    private static FunctionsClient functions;

    private final String queue = "q-" + UUID.randomUUID();

    @BeforeAll
    static void start() {
        server = LAUNCH.start();
        functions = server.functions(DATA.defaultAccount());
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @BeforeEach
    void send() {
        functions.createQueue(queue);
        functions.send(queue, "kept");
    }

    @Test
    void aStoppedServerTakesItsDatabaseWithItAndWantsItsOwnMasterKeyBack() throws IOException {
        Path masterKey = DATA.root().resolve("master.key");

        server.terminate();
        server.awaitExit();
        assertThat(DATA.cluster().resolve("postmaster.pid")).doesNotExist();
        assertThat(DATA.read("postgres/postgres.log")).endsWith("database system is shut down");

        Path aside = Files.move(masterKey, masterKey.resolveSibling("aside"));
        assertThat(Refusal.of(LAUNCH)).contains("ESCLUSA_MASTER_KEY");
        assertThat(masterKey).doesNotExist();
        Files.move(aside, masterKey);

        server.restart();
        assertThat(functions.take(queue).body()).isEqualTo("kept");
    }

    @Test
    void aServerThatIsStoppedWhileItBootsPrintsNoStackTrace() {
        Path pidFile = DATA.cluster().resolve("postmaster.pid");
        server.close();

        try (Instance booting = LAUNCH.spawn()) {
            Wait.until(
                    "its database is up",
                    () -> Files.exists(pidFile) && Files.readString(pidFile).contains("ready"));
            booting.terminate();
            booting.awaitExit();

            assertThat(booting.log()).doesNotContain("Exception");
            assertThat(pidFile).doesNotExist();
        } finally {
            server.restart();
        }
    }

    @Test
    void aKilledServersDatabaseIsTakenOver() {
        ProcessHandle orphan = DATA.postmaster();
        server.kill();
        assertThat(orphan.isAlive()).isTrue();

        server.restart();

        assertThat(DATA.postmaster()).isNotEqualTo(orphan);
        assertThat(functions.take(queue).body()).isEqualTo("kept");
    }

    @Test
    void aKilledDatabaseComesBackWithoutARestart() {
        DATA.postmaster().destroyForcibly();

        Wait.until("the database is back", () -> server.log().contains("Starting it again") && server.isReady());
        Reply reply = Wait.until(
                "calls are served",
                () -> functions.call("receive", Json.of("{'queue':'%s'}", queue)),
                answer -> answer.status() != 503);
        assertThat(reply.expect(200).body()).contains("kept");
    }

    @Test
    void bothAreKilledAndTheDatabasesProcessIdGoesToAStranger() throws IOException {
        ProcessHandle postmaster = DATA.postmaster();
        List<ProcessHandle> sessions = postmaster.children().toList();
        server.kill();
        postmaster.destroyForcibly();
        sessions.forEach(ProcessHandle::destroyForcibly);

        try (Child stranger = new Child("stranger", new ProcessBuilder("sleep", "600"))) {
            Path lockFile = DATA.cluster().resolve("postmaster.pid");
            Files.writeString(lockFile, Files.readString(lockFile).replaceFirst("\\d+", "" + stranger.pid()));
            server.restart();
            assertThat(stranger.isAlive()).isTrue();
        }
        assertThat(functions.take(queue).body()).isEqualTo("kept");
    }
}
