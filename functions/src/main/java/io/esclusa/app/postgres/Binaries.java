package io.esclusa.app.postgres;

import io.esclusa.app.error.CannotStart;
import io.quarkus.runtime.ImageMode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The PostgreSQL programs that ship beside Esclusa, and how to run them as the present user. */
public final class Binaries {
    private static final int NOBODY = 65_534;
    /**
     * PostgreSQL refuses to run as root. It runs as nobody, and keeps one of root's rights, to pass file permissions:
     * its programs and its data may well lie under /root.
     */
    private static final List<String> AS_NOBODY = List.of(
            "setpriv",
            "--reuid=" + NOBODY,
            "--regid=" + NOBODY,
            "--clear-groups",
            "--securebits=+no_setuid_fixup",
            "--inh-caps=+dac_override",
            "--ambient-caps=+dac_override");

    private final Path bin;
    private final boolean root = System.getProperty("user.name").equals("root");

    private Binaries(Path bin) {
        this.bin = bin;
    }

    /** Finds {@code postgres/} beside the executable or the jar, or one directory up. */
    public static Binaries bundled() throws IOException {
        Path program = Path.of(
                        ImageMode.current() == ImageMode.JVM
                                ? System.getProperty("java.class.path")
                                : ProcessHandle.current().info().command().orElseThrow())
                .toRealPath();
        return Stream.of("postgres/bin", "../postgres/bin")
                .map(place -> program.resolveSibling(place).normalize())
                .filter(Files::isDirectory)
                .findFirst()
                .map(Binaries::new)
                .orElseThrow(() -> new CannotStart("there is no postgres directory near " + program
                        + ". Unpack the whole release archive, or set ESCLUSA_DB_URL."));
    }

    /** The program sees none of Esclusa's environment: neither its secrets, nor a PGPORT meant for another server. */
    ProcessBuilder command(String program, List<String> arguments) {
        List<String> command = new ArrayList<>();
        if (System.getProperty("os.name").equals("Linux")) {
            // Ctrl-C goes to the terminal's whole process group, and the database has to outlive the drain.
            command.add("setsid");
        }
        if (root) {
            command.addAll(AS_NOBODY);
        }
        command.add(bin.resolve(program).toString());
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory(new File("/"));
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().put("LC_ALL", "C");
        return builder.redirectErrorStream(true);
    }

    /** PostgreSQL insists on owning its data directory. */
    void handOver(Path directory) throws IOException {
        if (root) {
            Files.setAttribute(directory, "unix:uid", NOBODY, LinkOption.NOFOLLOW_LINKS);
        }
    }
}
