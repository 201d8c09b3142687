package io.esclusa.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** SQL with numbered parameters. */
public record Statement(String sql) {

    /** A call of one of the functions that the repeatable migrations define. */
    public static Statement function(String name, int parameters) {
        return new Statement(IntStream.rangeClosed(1, parameters)
                .mapToObj(number -> "$" + number)
                .collect(Collectors.joining(", ", "SELECT * FROM esclusa." + name + "(", ")")));
    }

    /** The resource {@code sql/<name>.sql}. */
    public static Statement named(String name) {
        try (InputStream text = Statement.class.getResourceAsStream("/sql/" + name + ".sql")) {
            return new Statement(new String(requireNonNull(text, name).readAllBytes(), UTF_8));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
