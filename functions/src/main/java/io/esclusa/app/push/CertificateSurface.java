package io.esclusa.app.push;

import io.esclusa.Engine;
import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Refusals;
import io.esclusa.app.http.Reply;
import io.esclusa.app.http.Surface;
import io.esclusa.throttle.RequestIds;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Set;

/** Serves, to anyone, the certificate that verifies topics' pushes. */
@Singleton
class CertificateSurface implements Surface {
    static final String PATH = "/push/certificate.pem";

    private final Engine engine;

    CertificateSurface(Engine engine) {
        this.engine = engine;
    }

    @Override
    public Set<String> roots() {
        return Set.of("push");
    }

    @Override
    public void serve(Exchange exchange) {
        if (!exchange.path().equals(PATH)) {
            throw Refusals.noSuchPath();
        }
        if (!exchange.request().method().equals(HttpMethod.GET)) {
            throw Refusals.wrongMethod();
        }
        exchange.answer(engine.signingKeys()
                .get()
                .map(key -> new Reply(
                        200, key.certificate(), RequestIds.next(), Map.of("Content-Type", "application/x-pem-file"))));
    }
}
