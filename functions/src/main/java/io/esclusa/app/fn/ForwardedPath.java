package io.esclusa.app.fn;

import io.esclusa.error.ApiException;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.http.impl.HttpUtils;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The path that a proxy's client asked for, as a web server reads it, so that no other spelling gets round a rule. */
final class ForwardedPath {
    static final String HEADER = "X-Forwarded-Uri";

    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private ForwardedPath() {}

    static String of(@Nullable String uri) {
        if (uri == null || !uri.startsWith("/")) {
            throw ApiException.invalid("The header " + HEADER + " must hold the path that the client asked for.");
        }
        try {
            return HttpUtils.removeDots(
                    CONTROL.matcher(new QueryStringDecoder(uri).path()).replaceAll("\uFFFD"));
        } catch (IllegalArgumentException badEscape) {
            throw ApiException.invalid("The path in " + HEADER + " has a % that two hexadecimal digits do not follow.");
        }
    }
}
