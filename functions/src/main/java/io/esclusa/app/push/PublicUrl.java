package io.esclusa.app.push;

import io.esclusa.Settings;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The server's address for others, where there is no request to take it from. */
@Singleton
public class PublicUrl {
    private final String base;

    PublicUrl(
            Settings settings,
            @ConfigProperty(name = "quarkus.http.host") String host,
            @ConfigProperty(name = "quarkus.http.port") int port) {
        String own = "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        base = settings.publicUrl()
                .map(url -> url.toString().replaceFirst("/$", ""))
                .orElse(own);
    }

    public String of(String path) {
        return base + path;
    }
}
