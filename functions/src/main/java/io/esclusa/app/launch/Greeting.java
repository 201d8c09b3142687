package io.esclusa.app.launch;

import io.esclusa.app.push.PublicUrl;
import io.quarkus.arc.Unremovable;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.vertx.http.HttpServer;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Once the port is open, shows a line to try. It names the secrets' variables, and never their values. */
@Singleton
@Unremovable
final class Greeting implements QuarkusApplication {
    private final Access access;
    private final HttpServer server;
    private final String host;

    Greeting(Access access, HttpServer server, @ConfigProperty(name = "quarkus.http.host") String host) {
        this.access = access;
        this.server = server;
        this.host = host;
    }

    @Override
    public int run(String... args) {
        StringBuilder text = new StringBuilder("Esclusa is ready at " + url() + "\n");
        text.append("The console is at " + url() + "/console/\n");
        access.credentialsFile().ifPresent(file -> text.append("The generated credentials are in " + file + "\n"));
        if (access.hasDefaultKey()) {
            text.append("Make a queue and send a message:\n\n  ")
                    .append(access.credentialsFile()
                            .map(file -> ". " + quoted(file) + " && ")
                            .orElse(""))
                    .append(curl("createQueue", "{\"queue\":\"hello\"}"))
                    .append(" && ")
                    .append(curl("send", "{\"queue\":\"hello\",\"body\":\"Hello\"}"))
                    .append("\n");
        }
        System.out.println(text);
        Quarkus.waitForExit();
        return 0;
    }

    private String curl(String function, String json) {
        return "curl -sS -w \"\\n\" -u \"$%s:$%s\" -d '%s' %s/fn/%s"
                .formatted(Environment.KEY_ID, Environment.KEY_SECRET, json, url(), function);
    }

    private String url() {
        String reachable = host.equals("0.0.0.0") || host.equals("::") ? "127.0.0.1" : host;
        boolean secure = server.getSecurePort() > 0;
        return PublicUrl.origin(secure, reachable, secure ? server.getSecurePort() : server.getPort());
    }

    private static String quoted(Path file) {
        return "'" + file.toString().replace("'", "'\\''") + "'";
    }
}
