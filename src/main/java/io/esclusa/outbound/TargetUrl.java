package io.esclusa.outbound;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.regex.Pattern;

/** An HTTP or HTTPS URL that pushes go to. Its path and query may hold a secret, so they are never logged. */
public record TargetUrl(URI uri) {
    /** Completes a sentence that starts with the field's name. */
    public static final String RULE = "is an http:// or https:// URL of at most 2048 ASCII characters,"
            + " with a host, and with no user name or fragment.";

    private static final Pattern SHAPE = Pattern.compile("(?i)https?://[\\x21-\\x7E]{1,2040}");
    private static final int MAX_PORT = 65_535;

    public static Optional<TargetUrl> parse(String text) {
        try {
            URI uri = new URI(text);
            boolean usable = SHAPE.matcher(text).matches()
                    && uri.getHost() != null
                    && uri.getRawUserInfo() == null
                    && uri.getRawFragment() == null
                    && uri.getPort() != 0
                    && uri.getPort() <= MAX_PORT;
            return usable ? Optional.of(new TargetUrl(uri)) : Optional.empty();
        } catch (URISyntaxException malformed) {
            return Optional.empty();
        }
    }

    public boolean secure() {
        return uri.getScheme().equalsIgnoreCase("https");
    }

    /** An IPv6 address comes without its brackets. */
    public String host() {
        String host = uri.getHost();
        return host.startsWith("[") ? host.substring(1, host.length() - 1) : host;
    }

    public int port() {
        return uri.getPort() > 0 ? uri.getPort() : secure() ? 443 : 80;
    }

    /** The path and the query, as they go on the request line. */
    public String target(String pathIfNone) {
        String path = uri.getRawPath().isEmpty() ? pathIfNone : uri.getRawPath();
        return uri.getRawQuery() == null ? path : path + "?" + uri.getRawQuery();
    }

    public String text() {
        return uri.toString();
    }

    @Override
    public String toString() {
        return uri.getScheme() + "://" + uri.getRawAuthority();
    }
}
