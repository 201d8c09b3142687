package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Wait;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TLS between clients and the server. */
class SecuredPortIT {
    private final Account account = new Account("default", "id", "secret");
    private final int port = Ports.free();

    @Test
    void withACertificateBothInterfacesAreServedOverTlsAndNothingWithout(@TempDir Path directory) throws Exception {
        Certificate certificate = Certificate.in(directory);
        try (Instance server = Launch.on(Database.fresh())
                .with("ESCLUSA_ACCESS_KEY_ID", account.accessKeyId())
                .with("ESCLUSA_ACCESS_KEY_SECRET", account.accessKeySecret())
                .with("QUARKUS_HTTP_SSL_PORT", port)
                .with("QUARKUS_HTTP_SSL_CERTIFICATE_FILES", certificate.file())
                .with("QUARKUS_HTTP_SSL_CERTIFICATE_KEY_FILES", certificate.keyFile())
                .spawn()) {
            assertThat(Wait.until("it has started", server::log, log -> log.contains("Esclusa is ready")))
                    .contains("ready at https://127.0.0.1:" + port);
            HttpClient client = trusting(certificate);
            MnsClient mns = server.mns(account);

            assertThat(send(client, mns.signed(Request.of("PUT", "/queues/q")))
                            .headers()
                            .firstValue("Location"))
                    .contains("https://localhost:" + port + "/queues/q");
            send(client, mns.sendRequest("q", "in private"));
            assertThat(send(client, server.functions(account).request("receive", Json.of("{'queue':'q'}")))
                            .body())
                    .contains("in private");
            assertThatThrownBy(() -> new Socket(
                                    InetAddress.getLoopbackAddress(),
                                    server.endpoint().port())
                            .close())
                    .isInstanceOf(ConnectException.class);
        }
    }

    private HttpResponse<String> send(HttpClient client, Request request) throws IOException, InterruptedException {
        HttpRequest.Builder secured = HttpRequest.newBuilder(URI.create("https://localhost:" + port + request.target()))
                .method(
                        request.method(),
                        HttpRequest.BodyPublishers.ofString(request.body().toString()));
        request.headers().forEach(secured::header);
        return client.send(secured.build(), HttpResponse.BodyHandlers.ofString());
    }

    private static HttpClient trusting(Certificate certificate) throws GeneralSecurityException {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(certificate.store());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return HttpClient.newBuilder().sslContext(context).build();
    }
}
