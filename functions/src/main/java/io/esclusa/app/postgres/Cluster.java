package io.esclusa.app.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.app.error.CannotStart;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** The private PostgreSQL's files, in a directory that is closed to other users, and the programs run on them. */
public final class Cluster {
    public static final String HOST = "127.0.0.1";
    public static final String USER = "esclusa";
    public static final String DATABASE = "postgres";

    /** Two segments of the write-ahead log. */
    private static final long ROOM_TO_RECOVER_BYTES = 32 << 20;

    /** On the command line, where no configuration file can undo them. */
    private static final List<String> FIXED = List.of(
            "--fsync=on",
            "--synchronous_commit=on",
            "--full_page_writes=on",
            "--listen_addresses=" + HOST,
            "--unix_socket_directories=");

    /** Written once into postgresql.conf, where the operator may change them. */
    private static final List<String> TUNING = List.of(
            "autovacuum_naptime=5s",
            "autovacuum_vacuum_cost_delay=0",
            "shared_buffers=256MB",
            "max_wal_size=2GB",
            "jit=off",
            // A container's /dev/shm is small, and a killed server would leave its files there.
            "dynamic_shared_memory_type=mmap",
            // Failed statements are reported to Esclusa. Logged here too, they could quote messages and fill the disk.
            "log_min_messages=log",
            "log_checkpoints=off",
            "log_autovacuum_min_duration=-1");

    private final Binaries binaries;
    private final Path home;
    private final Path data;

    public Cluster(Binaries binaries, Path home) {
        this.binaries = binaries;
        this.home = home;
        this.data = home.resolve("data");
    }

    public boolean exists() {
        return Files.isDirectory(data);
    }

    /** Builds the cluster aside and moves it into place, so that a kill half way leaves nothing that looks like data. */
    void create(String password) throws IOException, InterruptedException {
        Path draft = Files.createTempDirectory(home, "draft");
        binaries.handOver(draft);
        Path passwordFile = Files.writeString(home.resolve("initial-password"), password);
        List<String> arguments = new ArrayList<>(List.of(
                "--pgdata=" + draft,
                "--username=" + USER,
                "--pwfile=" + passwordFile,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--data-checksums"));
        TUNING.forEach(setting -> arguments.add("--set=" + setting));
        int exitCode = run("initdb", arguments).waitFor();
        Files.delete(passwordFile);
        if (exitCode != 0) {
            throw failure();
        }
        Files.move(draft, data, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel directory = FileChannel.open(home)) {
            directory.force(true);
        }
    }

    Process launch(int port) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-D", data.toString(), "--port=" + port));
        arguments.addAll(FIXED);
        return run("postgres", arguments);
    }

    /** A fast shutdown: it ends the sessions, writes a checkpoint, and waits for the server to leave. */
    void stop() throws IOException, InterruptedException {
        binaries.command("pg_ctl", List.of("stop", "--pgdata=" + data, "--mode=fast"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
    }

    /**
     * Stops a server that outlived its Esclusa, and removes the lock file of one that died: the process id in it may be
     * a stranger's by now. PostgreSQL itself still refuses to start while old sessions hold its shared memory.
     */
    void clearPredecessor() throws IOException, InterruptedException {
        if (isRunning()) {
            stop();
        }
        if (isRunning()) {
            throw new CannotStart("an earlier PostgreSQL on " + data + " does not stop.");
        }
        Files.deleteIfExists(lockFile());
    }

    boolean isReady() throws IOException {
        return lockFileLines().stream().anyMatch(line -> line.strip().equals("ready"));
    }

    CannotStart failure() throws IOException {
        String log = new String(Files.readAllBytes(log()), UTF_8);
        String cause = log.lines()
                .filter(line -> line.matches(".*(FATAL|PANIC|error|initdb|setpriv|setsid):.*"))
                .findFirst()
                .orElse("");
        return new CannotStart("the private PostgreSQL failed; see " + log() + ". " + lackOfRoom() + cause);
    }

    /** A sentence if the disk is full, and otherwise empty. PostgreSQL cannot say so itself: its log is on that disk. */
    String lackOfRoom() {
        return home.toFile().getUsableSpace() < ROOM_TO_RECOVER_BYTES ? "The disk of " + home + " is full. " : "";
    }

    private boolean isRunning() throws IOException {
        List<String> lines = lockFileLines();
        if (lines.size() < 2 || !lines.get(0).matches("\\d+")) {
            return false;
        }
        // The first two lines are the server's process id and its data directory, which a copy would still name.
        Path served = Path.of(lines.get(1));
        return Files.exists(served)
                && Files.isSameFile(served, data)
                && ProcessHandle.of(Long.parseLong(lines.get(0)))
                        .flatMap(process -> process.info().commandLine())
                        .filter(command -> command.contains("postgres -D " + served))
                        .isPresent();
    }

    private List<String> lockFileLines() throws IOException {
        try {
            return Files.readAllLines(lockFile());
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    private Process run(String program, List<String> arguments) throws IOException {
        return binaries.command(program, arguments)
                .redirectOutput(log().toFile())
                .start();
    }

    private Path lockFile() {
        return data.resolve("postmaster.pid");
    }

    private Path log() {
        return home.resolve("postgres.log");
    }
}
