package io.esclusa.app.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.app.error.CannotStart;
import io.vertx.pgclient.SslMode;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL connection URI, read once for both drivers so that they cannot disagree about it. */
record DatabaseUrl(
        String host,
        int port,
        String database,
        String user,
        String password,
        SslMode sslMode,
        @Nullable String rootCertificate) {

    private static final int DEFAULT_PORT = 5432;
    // java.net.URI would refuse a host with an underscore, as containers often have.
    private static final Pattern SHAPE = Pattern.compile("postgres(?:ql)?://(?<user>[^:/]+)(?::(?<password>.*))?@"
            + "(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?(?:/(?<db>[^?/]*))?(?:\\?(?<query>.*))?");
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");
    private static final Set<String> PARAMETERS = Set.of("sslmode", "sslrootcert");

    /** No refusal quotes the text, which holds a password. */
    static DatabaseUrl parse(String text) {
        Matcher url = SHAPE.matcher(text);
        if (!url.matches()) {
            throw refusal("must look like postgresql://user:password@host:port/db.");
        }
        String host = url.group("host");
        int port = url.group("port") == null ? DEFAULT_PORT : Integer.parseInt(url.group("port"));
        if (port < 1 || port > 65_535) {
            throw refusal("needs a port from 1 to 65535.");
        }
        String user = decode(url.group("user"));
        String database = decode(url.group("db"));
        Map<String, String> parameters = parameters(url.group("query"));
        String sslMode =
                parameters.getOrDefault("sslmode", LOOPBACK.matcher(host).matches() ? "disable" : "prefer");
        return new DatabaseUrl(
                host,
                port,
                database.isEmpty() ? user : database,
                user,
                decode(url.group("password")),
                sslMode(sslMode),
                parameters.get("sslrootcert"));
    }

    boolean verifiesCertificate() {
        return sslMode == SslMode.VERIFY_CA || sslMode == SslMode.VERIFY_FULL;
    }

    /** The text that {@link #parse} reads back as this. */
    String withPassword() {
        return "postgresql://%s:%s@%s:%d/%s?sslmode=%s%s"
                .formatted(
                        encode(user),
                        encode(password),
                        host,
                        port,
                        encode(database),
                        sslMode.value,
                        rootCertificate == null ? "" : "&sslrootcert=" + encode(rootCertificate));
    }

    /** Leaves the password out. */
    @Override
    public String toString() {
        return host + ":" + port + "/" + database;
    }

    private static Map<String, String> parameters(@Nullable String query) {
        Map<String, String> parameters = new HashMap<>();
        if (query != null && !query.isEmpty()) {
            for (String parameter : query.split("&", -1)) {
                String[] parts = parameter.split("=", 2);
                if (parts.length != 2 || !PARAMETERS.contains(parts[0])) {
                    throw refusal("takes no parameters but sslmode and sslrootcert.");
                }
                parameters.put(parts[0], decode(parts[1]));
            }
        }
        return parameters;
    }

    private static SslMode sslMode(String name) {
        try {
            return SslMode.of(name);
        } catch (IllegalArgumentException e) {
            throw refusal("needs an sslmode of disable, allow, prefer, require, verify-ca or verify-full.");
        }
    }

    private static String encode(String part) {
        return URLEncoder.encode(part, UTF_8).replace("+", "%20");
    }

    private static String decode(@Nullable String part) {
        try {
            // In a URI, unlike in a form, a plus sign is itself.
            return part == null ? "" : URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw refusal("has a % that starts no escape. Write a percent sign as %25.");
        }
    }

    private static CannotStart refusal(String predicate) {
        return new CannotStart(Environment.DB_URL + " " + predicate);
    }
}
