package io.esclusa.app.push;

import io.esclusa.Settings;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The server's address for others, where there is no request to take it from. */
@Singleton
public class PublicUrl {
    private final String base;

    PublicUrl(
            Settings settings,
            @ConfigProperty(name = "quarkus.http.host") String host,
            @ConfigProperty(name = "quarkus.http.port") int port,
            @ConfigProperty(name = "quarkus.http.ssl-port") int securePort,
            @ConfigProperty(name = "quarkus.http.ssl.certificate.files") Optional<String> certificate) {
        String own = origin(certificate.isPresent(), host, certificate.isPresent() ? securePort : port);
        base = settings.publicUrl()
                .map(url -> url.toString().replaceFirst("/$", ""))
                .orElse(own);
    }

    public static String origin(boolean secure, String host, int port) {
        return (secure ? "https://" : "http://") + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    public String of(String path) {
        return base + path;
    }
}
