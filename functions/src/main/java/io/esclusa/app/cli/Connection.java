package io.esclusa.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.app.launch.SavedCredentials;
import io.esclusa.outbound.TargetUrl;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where the server is and how to get in, from the environment. An empty variable counts as absent. */
final class Connection {
    private static final String URL = "ESCLUSA_URL";
    private static final String TOKEN = "ESCLUSA_ADMIN_TOKEN";
    private static final String KEY_ID = "ESCLUSA_ACCESS_KEY_ID";
    private static final String KEY_SECRET = "ESCLUSA_ACCESS_KEY_SECRET";
    private static final Set<String> THIS_MACHINE = Set.of("127.0.0.1", "localhost", "::1");

    private final Map<String, String> variables;
    private final TargetUrl url;

    Connection(Map<String, String> variables) {
        this.variables = variables;
        url = TargetUrl.parse(get(variables, URL)
                        .orElseGet(() -> "http://127.0.0.1:"
                                + get(variables, "QUARKUS_HTTP_PORT").orElse("8080")))
                .filter(parsed -> parsed.uri().getRawQuery() == null)
                .orElseThrow(() -> new Failure(
                        Exit.MISTAKE, URL + " must look like https://host:port, with no user name or query."));
    }

    URI uri(String path) {
        return URI.create(url.text().replaceFirst("/+$", "") + path);
    }

    /** The {@code Authorization} header of the operator. */
    String operator() {
        String token = get(holding(TOKEN), TOKEN)
                .orElseThrow(() -> new Failure(Exit.CREDENTIALS, "This needs the operator's token in " + TOKEN + "."));
        // The HTTP client would quote a header that it cannot send.
        if (!token.matches("[\\x20-\\x7E]+")) {
            throw new Failure(Exit.CREDENTIALS, TOKEN + " must be printable ASCII.");
        }
        return "Bearer " + token;
    }

    /** The {@code Authorization} header of an account. */
    String account() {
        Map<String, String> source = holding(KEY_ID, KEY_SECRET);
        return get(source, KEY_ID)
                .flatMap(id -> get(source, KEY_SECRET).map(secret -> basic(id, secret)))
                .orElseThrow(() -> new Failure(
                        Exit.CREDENTIALS, "This needs an access key in " + KEY_ID + " and " + KEY_SECRET + "."));
    }

    static String basic(String accessKeyId, String secret) {
        return "Basic " + Base64.getEncoder().encodeToString((accessKeyId + ":" + secret).getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return url.toString();
    }

    /** The local server's saved secrets stand in for missing ones, but are never sent to another machine. */
    private Map<String, String> holding(String... names) {
        if (Arrays.stream(names).anyMatch(name -> get(variables, name).isPresent())
                || !THIS_MACHINE.contains(url.host())) {
            return variables;
        }
        try {
            return SavedCredentials.read(variables);
        } catch (IOException unreadable) {
            throw new Failure(Exit.CREDENTIALS, "The saved credentials cannot be read: " + unreadable);
        }
    }

    private static Optional<String> get(Map<String, String> source, String name) {
        return Optional.ofNullable(source.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}
