package io.esclusa.app.launch;

import io.esclusa.account.MasterKey;
import io.esclusa.account.NewKey;
import io.esclusa.app.error.CannotStart;
import io.esclusa.error.ApiException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * The variables that a server starts from. They bypass Quarkus's configuration, which would expand {@code $} and
 * {@code \} inside a secret. An empty variable counts as absent.
 */
public final class Environment {
    static final String DB_URL = "ESCLUSA_DB_URL";
    static final String MASTER_KEY = "ESCLUSA_MASTER_KEY";
    static final String ADMIN_TOKEN = "ESCLUSA_ADMIN_TOKEN";
    static final String KEY_ID = "ESCLUSA_ACCESS_KEY_ID";
    static final String KEY_SECRET = "ESCLUSA_ACCESS_KEY_SECRET";

    private final Map<String, String> variables;
    private final Optional<NewKey> accessKey;

    public Environment(Map<String, String> variables) {
        this.variables = variables;
        accessKey = readAccessKey();
        if (masterKey().filter(key -> key.length() < MasterKey.MIN_LENGTH).isPresent()) {
            throw new CannotStart(MASTER_KEY + " needs " + MasterKey.MIN_LENGTH + " or more characters.");
        }
    }

    Optional<DatabaseUrl> database() {
        return get(DB_URL).map(DatabaseUrl::parse);
    }

    Optional<String> masterKey() {
        return get(MASTER_KEY);
    }

    Optional<String> operatorToken() {
        return get(ADMIN_TOKEN);
    }

    Optional<NewKey> accessKey() {
        return accessKey;
    }

    /** Whether a certificate is given, and nothing is said of the plain port, which Quarkus would then leave open. */
    boolean servesTlsAlone() {
        return get("QUARKUS_HTTP_SSL_CERTIFICATE_FILES").isPresent()
                && get("QUARKUS_HTTP_INSECURE_REQUESTS").isEmpty();
    }

    DataDirectory dataDirectory() {
        return new DataDirectory(
                get("ESCLUSA_DATA_DIR").map(Path::of).orElseGet(() -> userData().resolve("esclusa")));
    }

    private Optional<NewKey> readAccessKey() {
        if (get(KEY_ID).isPresent() != get(KEY_SECRET).isPresent()) {
            throw new CannotStart("set both of " + KEY_ID + " and " + KEY_SECRET + ", or neither.");
        }
        try {
            return get(KEY_ID).map(id -> new NewKey(id, get(KEY_SECRET).orElseThrow()));
        } catch (ApiException e) {
            throw new CannotStart("check " + KEY_ID + " and " + KEY_SECRET + ". " + e.getMessage());
        }
    }

    private Path userData() {
        return get("XDG_DATA_HOME")
                .map(Path::of)
                .orElseGet(() -> Path.of(get("HOME").orElse(System.getProperty("user.home")), ".local", "share"));
    }

    /** Space around a value is dropped: a secret that was read from a file often ends in a line break. */
    private Optional<String> get(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}
