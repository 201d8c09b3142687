package io.esclusa.app.launch;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.esclusa.account.Tokens;
import io.esclusa.app.error.CannotStart;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;

/** Where generated secrets and the private PostgreSQL live. What it creates is closed to other users. */
final class DataDirectory {
    private static final int SECRET_LENGTH = 48;

    private final Path root;

    DataDirectory(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    Path root() {
        return root;
    }

    /** Claims the directory until the channel is closed or the process ends, however it ends. */
    FileChannel lock() throws IOException {
        createClosed(root);
        FileChannel channel = FileChannel.open(
                root.resolve("lock"),
                Set.of(CREATE, WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        if (channel.tryLock() == null) {
            channel.close();
            throw new CannotStart("another server is using " + root
                    + ". Stop it, choose another ESCLUSA_DATA_DIR, or share a database through ESCLUSA_DB_URL.");
        }
        return channel;
    }

    Path subdirectory(String name) throws IOException {
        return createClosed(root.resolve(name));
    }

    Optional<String> read(String name) throws IOException {
        Path file = root.resolve(name);
        return Files.exists(file) ? Optional.of(Files.readString(file)) : Optional.empty();
    }

    /** The secret in the file of this name, which is generated if there is none yet. */
    String secret(String name) throws IOException {
        if (read(name).isEmpty()) {
            write(name, Tokens.random(SECRET_LENGTH) + "\n");
        }
        return read(name).orElseThrow().strip();
    }

    /** Writes all or nothing, and durably: a master key lost to a power cut would take the database with it. */
    Path write(String name, String text) throws IOException {
        Path file = root.resolve(name);
        if (!read(name).equals(Optional.of(text))) {
            Path draft = Files.createTempFile(createClosed(root), name, ".tmp");
            sync(Files.writeString(draft, text));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            sync(root);
        }
        return file;
    }

    private static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, READ)) {
            channel.force(true);
        }
    }

    private static Path createClosed(Path directory) throws IOException {
        return Files.isDirectory(directory)
                ? directory
                : Files.createDirectories(
                        directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
}
