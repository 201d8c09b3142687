package io.esclusa.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes in UTF-8. Whatever a line holds is shown as text: it cannot move the cursor or start another line. */
final class Terminal {
    /** Controls, line separators, and the marks that reorder text. */
    private static final Pattern UNSAFE =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u061C\\u200E\\u200F\\u202A-\\u202E\\u2066-\\u2069]");

    private static final int MAX_PADDED_WIDTH = 60;

    private final PrintStream stream;

    Terminal(PrintStream stream) {
        this.stream = stream;
    }

    static Terminal out() {
        return new Terminal(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
    }

    static Terminal err() {
        return new Terminal(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    }

    void line(String text) {
        stream.println(escaped(text));
    }

    /** In ASCII, so it is as safe as any other line. */
    void json(JsonNode value) {
        stream.println(Wire.ascii(value));
    }

    /** For text that escapes its own controls. */
    void document(String text) {
        stream.print(text);
    }

    /** Whether anything was lost, as on a full disk or a closed pipe. */
    boolean failed() {
        return stream.checkError();
    }

    void table(List<String> headings, List<List<String>> rows) {
        List<List<String>> cells = Stream.concat(Stream.of(headings), rows.stream())
                .map(row -> row.stream().map(Terminal::escaped).toList())
                .toList();
        int[] widths = IntStream.range(0, headings.size())
                .map(column -> cells.stream()
                        .mapToInt(row -> Math.min(row.get(column).length(), MAX_PADDED_WIDTH))
                        .max()
                        .orElse(0))
                .toArray();
        for (List<String> row : cells) {
            stream.println(IntStream.range(0, widths.length)
                    .mapToObj(i -> row.get(i)
                            + " ".repeat(Math.max(0, widths[i] - row.get(i).length())))
                    .collect(Collectors.joining("  "))
                    .stripTrailing());
        }
    }

    /** A row of a table, in which what is absent is a dash. */
    static List<String> row(@Nullable Object... values) {
        return Arrays.stream(values).map(value -> Objects.toString(value, "-")).toList();
    }

    private static String escaped(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(escape(found.group().charAt(0))));
    }

    private static String escape(char unsafe) {
        return switch (unsafe) {
            case '\n' -> "\\n";
            case '\t' -> "\\t";
            default -> "\\u%04x".formatted((int) unsafe);
        };
    }
}
