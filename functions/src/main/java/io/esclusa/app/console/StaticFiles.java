package io.esclusa.app.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.app.http.Refusals;
import io.esclusa.app.http.Reply;
import io.esclusa.throttle.RequestIds;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The console's resources, each read when it is first asked for. */
final class StaticFiles {
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
    private static final Pattern PATH = Pattern.compile("/console/(?:[a-z]+/)?[a-z-]+\\.(html|css|js|svg)");

    private final Map<String, Resource> read = new ConcurrentHashMap<>();

    private record Resource(String text, String tag) {}

    /** The file, or 304 if the browser's copy has the same tag. */
    Reply reply(String path, @Nullable String knownTag) {
        Matcher name = PATH.matcher(path);
        if (!name.matches()) {
            throw Refusals.noSuchPath();
        }
        Resource file = read.computeIfAbsent(path, StaticFiles::load);
        Map<String, String> headers =
                Map.of("Content-Type", TYPES.get(name.group(1)) + "; charset=utf-8", "ETag", file.tag());
        return file.tag().equals(knownTag)
                ? new Reply(304, "", RequestIds.next(), headers)
                : new Reply(200, file.text(), RequestIds.next(), headers);
    }

    private static Resource load(String path) {
        try (InputStream resource = StaticFiles.class.getResourceAsStream(path)) {
            if (resource == null) {
                throw Refusals.noSuchPath();
            }
            byte[] bytes = resource.readAllBytes();
            return new Resource(new String(bytes, UTF_8), "\"" + UUID.nameUUIDFromBytes(bytes) + "\"");
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
