package io.esclusa.blackbox.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Child;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Programs;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.http.HttpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Traefik, configured with the very text of docs/flow-rules.md, in front of a plain web server. */
class TraefikIT extends WithFlowRules {
    private static final Pattern DOCUMENTED = Pattern.compile("```yaml\n(.*?)```", Pattern.DOTALL);

    private final List<String> served = new CopyOnWriteArrayList<>();
    private final Endpoint proxy = new Endpoint(Ports.free());

    @Test
    void traefikAsksTheRulesBeforeItPassesARequestOn(@TempDir Path directory) throws IOException {
        assumeTrue(
                Programs.expected("traefik"), "Forward-auth was not tested with Traefik: traefik is not on the PATH");
        putRule("'application':'shop','interface':'/checkout/*'," + TWO_ONLY
                + ",'refusal':{'status':503,'contentType':'text/html','body':'<h1>Back soon</h1>'}");
        HttpServer site = startSite();
        try (Child traefik = startTraefik(directory, site.actualPort())) {
            Wait.until("Traefik routes", () -> isRouting(traefik));
            served.clear();
            Request checkout =
                    Request.of("POST", "/checkout/cart?step=1", "basket").with("Authorization", "Bearer shopper");

            assertThat(proxy.send(checkout).expect(200).body()).isEqualTo("from the site");
            proxy.send(checkout).expect(200);
            Reply refused = proxy.send(checkout).expect(503);
            proxy.send(checkout.with("X-Forwarded-Uri", "/elsewhere")).expect(503);
            proxy.send(Request.of("GET", "/catalogue")).expect(200);

            assertThat(refused.body()).isEqualTo("<h1>Back soon</h1>");
            assertThat(refused.header("Content-Type")).startsWith("text/html");
            assertThat(refused.header("Retry-After")).isNotNull();
            assertThat(served)
                    .as("the site sees its client's own credentials")
                    .containsExactly(
                            "/checkout/cart Bearer shopper", "/checkout/cart Bearer shopper", "/catalogue null");

            putRule("'application':'shop','interface':'*','qps':10,'effect':'WAITING_IN_LINE','timeoutMs':20000");
            long startNanos = System.nanoTime();
            try (Load load = new Load(6, proxy)) {
                assertThat(passed(load.send(6, checkout))).isEqualTo(6);
            }
            assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isGreaterThan(Duration.ofMillis(490));
        } finally {
            Wait.of(site.close());
        }
    }

    private HttpServer startSite() {
        return Wait.of(Endpoint.VERTX
                .createHttpServer()
                .requestHandler(request -> {
                    served.add(request.path() + " " + request.getHeader("Authorization"));
                    request.response().end("from the site");
                })
                .listen(0, Ports.LOOPBACK));
    }

    private Child startTraefik(Path directory, int sitePort) throws IOException {
        Matcher documented = DOCUMENTED.matcher(Files.readString(Path.of("../docs/flow-rules.md")));
        assertThat(documented.find()).isTrue();
        Path routes = Files.writeString(
                directory.resolve("routes.yaml"),
                documented
                        .group(1)
                        .replace(
                                "127.0.0.1:8080",
                                Ports.LOOPBACK + ":" + a.endpoint().port())
                        .replace("127.0.0.1:3000/", Ports.LOOPBACK + ":" + sitePort + "/"));
        ProcessBuilder traefik = new ProcessBuilder(
                "traefik",
                "--entryPoints.web.address=" + Ports.LOOPBACK + ":" + proxy.port(),
                "--providers.file.filename=" + routes,
                "--global.checkNewVersion=false",
                "--global.sendAnonymousUsage=false");
        traefik.environment().put("ESCLUSA_TOKEN", newToken("shop"));
        return new Child("traefik", traefik.directory(directory.toFile()));
    }

    private boolean isRouting(Child traefik) {
        assertThat(traefik.isAlive()).as("%s", traefik.log()).isTrue();
        return Wait.of(proxy.sendAsync(Request.of("GET", "/"))
                .map(reply -> reply.status() != 404)
                .otherwise(false));
    }
}
