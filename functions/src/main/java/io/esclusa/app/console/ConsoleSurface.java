package io.esclusa.app.console;

import io.esclusa.Engine;
import io.esclusa.app.access.Doorkeeper;
import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Refusals;
import io.esclusa.app.http.Reply;
import io.esclusa.app.http.Surface;
import io.esclusa.consumption.ConsumptionSettings;
import io.esclusa.throttle.RequestIds;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code /console/}: the pages, which are no secret, and who the holder of a credential is. */
@Singleton
class ConsoleSurface implements Surface {
    private static final String ROOT = "/console";
    /** Trusted types make the browser refuse {@code innerHTML} and its like, whatever a script tries. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'; trusted-types 'none'";

    private final StaticFiles files = new StaticFiles();
    private final Doorkeeper doorkeeper;
    private final ConsumptionSettings consumption;

    ConsoleSurface(Doorkeeper doorkeeper, Engine engine) {
        this.doorkeeper = doorkeeper;
        consumption = engine.settings().consumption();
    }

    @Override
    public Set<String> roots() {
        return Set.of("console");
    }

    @Override
    public void serve(Exchange exchange) {
        if (!exchange.request().method().equals(HttpMethod.GET)
                && !exchange.request().method().equals(HttpMethod.HEAD)) {
            throw Refusals.wrongMethod();
        }
        switch (exchange.path()) {
            case ROOT -> exchange.send(new Reply(308, "", RequestIds.next(), Map.of("Location", "console/")));
            case ROOT + "/session" -> describeSession(exchange);
            case ROOT + "/" -> sendFile(exchange, ROOT + "/index.html");
            default -> sendFile(exchange, exchange.path());
        }
    }

    @Override
    public void stamp(MultiMap headers, String requestId) {
        Surface.super.stamp(headers, requestId);
        headers.set("Content-Security-Policy", POLICY)
                .set("X-Content-Type-Options", "nosniff")
                .set("Referrer-Policy", "no-referrer")
                .set("Cross-Origin-Opener-Policy", "same-origin")
                .set("Cache-Control", "private, no-cache");
    }

    private void sendFile(Exchange exchange, String path) {
        exchange.send(files.reply(path, exchange.request().getHeader(HttpHeaders.IF_NONE_MATCH)));
    }

    private void describeSession(Exchange exchange) {
        if (Doorkeeper.presentsKey(exchange)) {
            Doorkeeper.requireKey(exchange, () -> sendSession(exchange, exchange.account()));
        } else {
            doorkeeper.requireOperator(exchange);
            sendSession(exchange, null);
        }
    }

    private void sendSession(Exchange exchange, @Nullable String account) {
        JsonObject markedAt = JsonObject.of(
                "count", consumption.maxCount(),
                "durationSeconds", consumption.maxDurationSeconds(),
                "rate", consumption.maxRate());
        exchange.send(Reply.of(
                200,
                new JsonObject()
                        .put("account", account)
                        .put("consumerLimits", markedAt)
                        .encode()));
    }
}
