package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.harness.Child;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Wait;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The disk of a private PostgreSQL fills up. It is a small tmpfs, mounted where only this test's processes see it. */
class FullDiskIT {
    private static final String BODY = "x".repeat(60_000);

    /** Stands in for the 16 MB of receives and deletes that would fill a segment. */
    private static final String SKIP_TO_THE_NEXT_LOG_SEGMENT =
            "select pg_logical_emit_message(true, 'filler', ''), pg_switch_wal()";

    private static Child mount;
    private static Launch launch;
    private static Path disk;
    private static DataDirectory data;
    private static Instance server;
    private static FunctionsClient functions;

    private final String queue = "q-" + UUID.randomUUID();
    private final Set<String> acknowledged = new HashSet<>();

    @BeforeAll
    static void start() throws IOException {
        Path point = Files.createTempDirectory(Product.TARGET, "disk");
        String script =
                "exec unshare --mount sh -c 'mount -t tmpfs -o size=200m tmpfs \"$0\" && echo mounted && exec sleep 3600' \"$0\"";
        mount = new Child("mount", new ProcessBuilder("sh", "-c", script, point.toString()));
        Wait.until("the mount is tried", () -> !mount.isAlive() || mount.log().equals("mounted\n"));
        assumeTrue(mount.isAlive(), () -> "Mounting a tmpfs needs root on Linux: " + mount.log());

        disk = Path.of("/proc/" + mount.pid() + "/root" + point);
        data = new DataDirectory(disk.resolve("data"));
        List<String> command = new ArrayList<>(List.of("nsenter", "--mount", "--target=" + mount.pid()));
        command.addAll(Product.command("serve"));
        launch = Launch.bare().running(command).with("ESCLUSA_DATA_DIR", point.resolve("data"));
        server = launch.start();
        functions = server.functions(data.defaultAccount());
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
        mount.close();
    }

    @BeforeEach
    void storeAMessage() {
        functions.createQueue(queue);
        send().expect(200);
    }

    @AfterEach
    void withRoomAgainItServesAndHasAllThatItAcknowledged() throws IOException {
        Files.delete(disk.resolve("ballast"));
        server.spawnIfEnded();
        Wait.until("the server is ready", server::isReady);
        Wait.until("sends are accepted", () -> IntStream.range(0, 10).allMatch(call -> send().status() == 200));

        Set<String> received = new HashSet<>();
        Wait.until("every message has come", () -> {
            for (FunctionsClient.Message message : functions.batchReceive(queue, 16)) {
                assertThat(message.body()).isEqualTo(BODY);
                received.add(message.messageId());
            }
            return received.containsAll(acknowledged);
        });
    }

    @Test
    void aSendThatFindsNoRoomIsToldSo() throws IOException {
        fillTheDisk();

        Reply refusal = Wait.until("a send is refused", this::send, reply -> reply.status() != 200);

        refusal.expectError(503, "ServiceUnavailable", "disk is full");
    }

    @Test
    void aWriteAheadLogThatCannotGrowStopsTheDatabaseAndTheLogSaysWhy() throws IOException, SQLException {
        // Made and used first, since a new connection may itself need room.
        try (Connection writer = data.database().connect();
                PreparedStatement skip = writer.prepareStatement(SKIP_TO_THE_NEXT_LOG_SEGMENT)) {
            skip.execute();
            fillTheDisk();
            Wait.until("the log cannot grow", () -> catchThrowable(skip::execute) != null);
        }

        Wait.until("the database has stopped", () -> server.log().contains("is full. Starting it again"));

        send().expectError(503, "ServiceUnavailable");
    }

    @Test
    void aStartWithoutRoomSaysSo() throws IOException {
        server.close();
        fillTheDisk();

        assertThat(Refusal.of(launch)).contains("The disk of", "is full");
    }

    private Reply send() {
        Reply reply = functions.call("send", new FunctionsClient.Send(queue, BODY));
        if (reply.status() == 200) {
            acknowledged.add(reply.as(FunctionsClient.Sent.class).messageId());
        }
        return reply;
    }

    private static void fillTheDisk() throws IOException {
        try (OutputStream ballast = Files.newOutputStream(disk.resolve("ballast"))) {
            byte[] page = new byte[4096];
            assertThatThrownBy(() -> {
                        while (true) {
                            ballast.write(page);
                        }
                    })
                    .isInstanceOf(IOException.class);
        }
    }
}
