package io.esclusa.app.launch;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The secrets that a server on its private PostgreSQL generated, for a client on the same machine. */
public final class SavedCredentials {
    static final String FILE = "credentials.env";

    private static final Pattern LINE = Pattern.compile("(?m)^export (\\w+)=(\\S+)$");

    private SavedCredentials() {}

    /** By the names of their variables. There are none if no such server has run. */
    public static Map<String, String> read(Map<String, String> variables) throws IOException {
        // A client needs none of the server's secrets, so it does not check them either.
        Map<String, String> places = new HashMap<>(variables);
        places.keySet().removeAll(Set.of(Environment.MASTER_KEY, Environment.KEY_ID, Environment.KEY_SECRET));
        String script = new Environment(places).dataDirectory().read(FILE).orElse("");
        return LINE.matcher(script)
                .results()
                .collect(Collectors.toMap(line -> line.group(1), line -> line.group(2), (first, last) -> last));
    }
}
