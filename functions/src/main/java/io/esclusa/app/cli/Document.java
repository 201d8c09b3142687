package io.esclusa.app.cli;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import io.esclusa.app.manifest.MistakeJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A YAML or JSON file as a tree, which knows the line of each field. */
record Document(String name, JsonNode tree, Map<String, Integer> linesByPointer) {
    private static final int MAX_BYTES = 16 << 20;

    /** The file {@code -} is standard input. Only one whose name ends in {@code .json} is read strictly as JSON. */
    static Document read(String file) {
        try (InputStream in = file.equals("-") ? System.in : Files.newInputStream(Path.of(file))) {
            byte[] content = in.readNBytes(MAX_BYTES + 1);
            if (content.length > MAX_BYTES) {
                throw new Failure(Exit.MISTAKE, file + ": The file is larger than 16 MiB.");
            }
            return parse(file, content);
        } catch (NoSuchFileException missing) {
            throw new Failure(Exit.MISTAKE, file + ": There is no such file.");
        } catch (IOException unreadable) {
            throw new Failure(Exit.MISTAKE, file + ": The file cannot be read: " + unreadable);
        }
    }

    static Document parse(String name, byte[] content) {
        return name.toLowerCase(Locale.ROOT).endsWith(".json")
                ? JsonFile.parse(name, content)
                : YamlFile.parse(name, content);
    }

    /** A mistake, as compilers write them. */
    static String mistake(String name, int line, String message) {
        return name + ":" + line + ": " + message;
    }

    /** The line of the field, or of the nearest one around it that the file has. */
    int lineOf(String pointer) {
        for (JsonPointer at = JsonPointer.compile(pointer); at != null; at = at.head()) {
            Integer line = linesByPointer.get(at.toString());
            if (line != null) {
                return line;
            }
        }
        return 1;
    }

    /** In the order of their lines. */
    Failure failure(List<MistakeJson> mistakes, String summary) {
        Stream<String> lines = mistakes.stream()
                .sorted(Comparator.comparingInt(mistake -> lineOf(mistake.path())))
                .map(mistake -> mistake(name, lineOf(mistake.path()), mistake.message()));
        return new Failure(
                Exit.MISTAKE, Stream.concat(lines, Stream.of(summary)).toList());
    }
}
