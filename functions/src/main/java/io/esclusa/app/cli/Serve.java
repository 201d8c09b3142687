package io.esclusa.app.cli;

import io.esclusa.app.launch.Environment;
import io.esclusa.app.launch.Launcher;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "serve",
        description = "Serve queues until SIGTERM or Ctrl-C.",
        footer = {
            "",
            "Environment:",
            "  QUARKUS_HTTP_HOST, QUARKUS_HTTP_PORT  where to listen (127.0.0.1, 8080)",
            "  ESCLUSA_DB_URL       postgresql://user:password@host:port/db",
            "                       (default: start a private PostgreSQL)",
            "  ESCLUSA_DATA_DIR     the private PostgreSQL's data, and generated secrets",
            "  ESCLUSA_MASTER_KEY   32 or more characters; needed with ESCLUSA_DB_URL",
            "  ESCLUSA_ADMIN_TOKEN  the operator's token (default: generated)",
            "  ESCLUSA_ACCESS_KEY_ID, ESCLUSA_ACCESS_KEY_SECRET",
            "                       a key of the account 'default' (default: generated)"
        })
final class Serve implements Callable<Integer> {
    @Override
    public Integer call() {
        return Launcher.serve(new Environment(System.getenv()));
    }
}
