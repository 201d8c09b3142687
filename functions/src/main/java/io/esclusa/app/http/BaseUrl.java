package io.esclusa.app.http;

import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The server's address as the client knows it, which behind a port mapping or a proxy is not the one it listens on.
 * The headers need no trust: they shape only the URLs in the sender's own reply.
 */
public final class BaseUrl {
    private static final Pattern HOST = Pattern.compile("[\\w.:\\[\\]-]{1,260}");
    private static final Pattern SCHEME = Pattern.compile("https?");
    private static final Pattern FORWARDED_HOST = Pattern.compile("(?i)(?:^|;)\\s*host=\"?([^\";]*)");
    private static final Pattern FORWARDED_SCHEME = Pattern.compile("(?i)(?:^|;)\\s*proto=\"?([^\";]*)");

    private BaseUrl() {}

    public static String of(HttpServerRequest request) {
        return of(request.headers(), request.isSSL() ? "https" : "http");
    }

    static String of(MultiMap headers, String ownScheme) {
        String forwarded = firstHop(headers.get("Forwarded"));
        String scheme = firstMatching(
                SCHEME, ownScheme, find(FORWARDED_SCHEME, forwarded), firstHop(headers.get("X-Forwarded-Proto")));
        String host = firstMatching(
                HOST,
                "localhost",
                find(FORWARDED_HOST, forwarded),
                firstHop(headers.get("X-Forwarded-Host")),
                firstHop(headers.get(HttpHeaders.HOST)));
        return scheme + "://" + host;
    }

    private static String firstHop(@Nullable String header) {
        return header == null ? "" : header.split(",", 2)[0].strip();
    }

    private static String find(Pattern parameter, String forwarded) {
        if (forwarded.isEmpty()) {
            return "";
        }
        Matcher found = parameter.matcher(forwarded);
        return found.find() ? found.group(1) : "";
    }

    private static String firstMatching(Pattern shape, String otherwise, String... candidates) {
        for (String candidate : candidates) {
            if (!candidate.isEmpty() && shape.matcher(candidate).matches()) {
                return candidate;
            }
        }
        return otherwise;
    }
}
