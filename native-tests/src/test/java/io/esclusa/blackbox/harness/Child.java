package io.esclusa.blackbox.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A process that writes to a log under target/logs, and does not outlive this JVM. */
public final class Child implements AutoCloseable {
    private static final AtomicInteger COUNT = new AtomicInteger();
    private static final Set<Child> LIVE = ConcurrentHashMap.newKeySet();
    private static final int GRACE_SECONDS = 20;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> LIVE.forEach(Child::close)));
    }

    private final Path logFile;
    private final Process process;

    public Child(String name, ProcessBuilder builder) {
        Path logs = Unchecked.get(() -> Files.createDirectories(Product.TARGET.resolve("logs")));
        logFile = logs.resolve("%s-%02d-%s.log".formatted(Product.form(), COUNT.incrementAndGet(), name));
        process = Unchecked.get(builder.redirectErrorStream(true).redirectOutput(logFile.toFile())::start);
        LIVE.add(this);
        // No hook runs if this JVM is killed outright, but the watchdog's input closes.
        String endOnEof = "read _; kill -TERM $0; kill -CONT $0";
        Process watchdog = Unchecked.get(new ProcessBuilder("sh", "-c", endOnEof, Long.toString(pid()))::start);
        var unused = process.onExit().thenRun(() -> {
            watchdog.toHandle().destroyForcibly();
            LIVE.remove(this);
        });
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** All that it has written so far, to either stream. */
    public String log() {
        return new String(Unchecked.get(() -> Files.readAllBytes(logFile)), UTF_8);
    }

    /** Sends a signal, such as {@code TERM}, if the process is still there. */
    public void signal(String name) {
        if (process.isAlive()) {
            ProcessBuilder kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid());
            Unchecked.get(() -> kill.start().waitFor());
        }
    }

    /** Waits for the end, and returns the exit status. */
    public int awaitExit() {
        if (!endsWithin(Wait.LIMIT.toSeconds())) {
            throw new AssertionError("The process did not exit:\n" + log());
        }
        return process.exitValue();
    }

    @Override
    public void close() {
        signal("TERM");
        signal("CONT");
        if (!endsWithin(GRACE_SECONDS)) {
            signal("KILL");
            awaitExit();
        }
    }

    private boolean endsWithin(long seconds) {
        return Unchecked.get(() -> process.waitFor(seconds, TimeUnit.SECONDS));
    }
}
