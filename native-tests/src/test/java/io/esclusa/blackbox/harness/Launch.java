package io.esclusa.blackbox.harness;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** How to start the program: a command line, and nothing but its public environment variables. */
public record Launch(List<String> command, Map<String, String> environment) {
    public static final String ADMIN_TOKEN = "the-operator-token-of-the-black-box-tests";
    public static final String MASTER_KEY = "the-master-key-of-the-black-box-tests-0123";

    /** {@code serve} on a free port, with a new data directory and no other setting. */
    public static Launch bare() {
        Path data = Product.TARGET.resolve("data").resolve(UUID.randomUUID().toString());
        return new Launch(Product.command("serve"), Map.of())
                .with("QUARKUS_HTTP_PORT", Ports.free())
                .with("ESCLUSA_DATA_DIR", data);
    }

    public static Launch on(Database database) {
        return bare().with("ESCLUSA_DB_URL", database.url())
                .with("ESCLUSA_MASTER_KEY", MASTER_KEY)
                .with("ESCLUSA_ADMIN_TOKEN", ADMIN_TOKEN);
    }

    public Launch through(DatabaseLink link) {
        return with("ESCLUSA_DB_URL", link.url());
    }

    public Launch with(String variable, Object value) {
        Map<String, String> changed = new HashMap<>(environment);
        changed.put(variable, value.toString());
        return new Launch(command, Map.copyOf(changed));
    }

    public Launch without(String variable) {
        Map<String, String> changed = new HashMap<>(environment);
        changed.remove(variable);
        return new Launch(command, Map.copyOf(changed));
    }

    public Launch running(List<String> otherCommand) {
        return new Launch(otherCommand, environment);
    }

    /** Starts the process, and waits for nothing. */
    public Instance spawn() {
        return new Instance(this);
    }

    /** Starts the process, and waits until it is ready. */
    public Instance start() {
        return spawn().awaitReady();
    }
}
