package io.esclusa.app.push;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esclusa.outbound.AddressGuard;
import io.esclusa.outbound.PushSettings;
import io.esclusa.outbound.TargetUrl;
import io.esclusa.push.Transport;
import io.smallrye.common.net.Inet;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PfxOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a server on loopback. No name is looked up: the test says what each stands for. */
class GuardedClientTest {
    private static final List<String> LOOPBACK = List.of("127.0.0.1/32");

    private final Vertx vertx = Vertx.vertx();
    private final List<HttpServerRequest> requests = new CopyOnWriteArrayList<>();
    private final AtomicInteger lookUps = new AtomicInteger();

    private record Allowing(Optional<List<String>> allowedRanges, int maxInFlight) implements PushSettings {}

    @AfterEach
    void close() {
        await(vertx.close());
    }

    @Test
    void aNameThatStandsForLoopbackIsNotCalledByDefault() {
        int port = serve(request -> request.response().end());

        assertThatThrownBy(
                        () -> post(List.of(), "http://localhost:" + port, 60, "127.0.0.1", "::1", "::ffff:127.0.0.1"))
                .hasMessageContaining("not a public address");
        assertThat(requests).isEmpty();
    }

    @Test
    void itConnectsToTheAddressThatItCheckedUnderTheHostsName() {
        int port = serve(request -> request.response().setStatusCode(204).end());

        assertThat(post(LOOPBACK, "http://localhost:" + port, 60, "127.0.0.2", "127.0.0.1")
                        .status())
                .isEqualTo(204);
        assertThat(lookUps).hasValue(1);
        assertThat(requests.get(0).getHeader("Host")).isEqualTo("localhost:" + port);
    }

    @Test
    void aRedirectIsNotFollowed() {
        int port = serve(request -> request.response()
                .setStatusCode(303)
                .putHeader("Location", "/elsewhere")
                .end());

        assertThat(post(port, 60).status()).isEqualTo(303);
        assertThat(requests).hasSize(1);
    }

    @Test
    void aSilentServerTimesOutAndItsConnectionIsClosed() {
        Promise<Void> closed = Promise.promise();
        int port = serve(request -> request.connection().closeHandler(closed::complete));

        assertThatThrownBy(() -> post(port, 2)).hasMessageContaining("within 2 s");
        if (!requests.isEmpty()) {
            await(closed.future());
        }
    }

    @Test
    void anEndlessAnswerIsCutOffAndItsStatusCounts() {
        int port = serve(request -> request.response()
                .setStatusCode(429)
                .putHeader("Retry-After", "7")
                .setChunked(true)
                .write("x".repeat(100_000)));

        assertThat(post(port, 300)).isEqualTo(new Transport.Answer(429, 7L));
    }

    @Test
    void httpsNeedsATrustedCertificateForTheHostsName(@TempDir Path directory)
            throws IOException, InterruptedException {
        String store = directory.resolve("localhost.p12").toString();
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-keystore",
                        store,
                        "-storepass",
                        "secret")
                .start();
        assertThat(keytool.waitFor()).isZero();
        int port = serve(
                new HttpServerOptions()
                        .setSsl(true)
                        .setKeyCertOptions(new PfxOptions().setPath(store).setPassword("secret")),
                request -> request.response().end());
        Function<String, Transport.Answer> post =
                host -> post(LOOPBACK, "https://" + host + ":" + port, 60, "127.0.0.1");

        assertThatThrownBy(() -> post.apply("localhost")).hasCauseInstanceOf(SSLException.class);
        System.setProperty("javax.net.ssl.trustStore", store);
        System.setProperty("javax.net.ssl.trustStorePassword", "secret");
        try {
            assertThat(post.apply("localhost").status()).isEqualTo(200);
            assertThatThrownBy(() -> post.apply("127.0.0.1")).hasCauseInstanceOf(SSLException.class);
        } finally {
            System.clearProperty("javax.net.ssl.trustStore");
            System.clearProperty("javax.net.ssl.trustStorePassword");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"120|120", "Thu, 01 Jan 1970 00:01:00 GMT|60", "soon|", "-1|", "99999999999999999999|", "|"})
    void retryAfterIsSecondsOrADate(String header, Long seconds) {
        assertThat(GuardedClient.secondsToWait(header, Instant.EPOCH)).isEqualTo(seconds);
    }

    private int serve(Consumer<HttpServerRequest> handler) {
        return serve(new HttpServerOptions(), handler);
    }

    private int serve(HttpServerOptions options, Consumer<HttpServerRequest> handler) {
        return await(vertx.createHttpServer(options)
                        .requestHandler(request -> {
                            requests.add(request);
                            handler.accept(request);
                        })
                        .listen(0, "127.0.0.1"))
                .actualPort();
    }

    private Transport.Answer post(int port, int timeoutSeconds) {
        return post(LOOPBACK, "http://localhost:" + port, timeoutSeconds, "127.0.0.1");
    }

    private Transport.Answer post(List<String> allowed, String url, int timeoutSeconds, String... addresses) {
        Resolver resolver = new Resolver(vertx, new AddressGuard(new Allowing(Optional.of(allowed), 1)), host -> {
            lookUps.incrementAndGet();
            return Arrays.stream(addresses).map(Inet::parseInetAddressOrFail).toArray(InetAddress[]::new);
        });
        return await(new GuardedClient(vertx.getOrCreateContext(), resolver)
                .post(
                        TargetUrl.parse(url).orElseThrow(),
                        timeoutSeconds,
                        Future.succeededFuture(
                                new GuardedClient.Post("/", HttpHeaders.headers(), Buffer.buffer("hello")))));
    }

    private static <T> T await(Future<T> result) {
        return result.toCompletionStage()
                .toCompletableFuture()
                .orTimeout(90, TimeUnit.SECONDS)
                .join();
    }
}
