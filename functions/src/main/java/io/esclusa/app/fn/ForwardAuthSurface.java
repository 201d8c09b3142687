package io.esclusa.app.fn;

import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Refusals;
import io.esclusa.app.http.Reply;
import io.esclusa.app.http.Surface;
import io.esclusa.command.Admit;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.Set;

/** {@code /forward-auth/{application}}: {@code admit} as a reverse proxy asks it, with the path as the interface. */
@Singleton
class ForwardAuthSurface implements Surface {
    private static final String PREFIX = "/forward-auth/";

    @Override
    public Set<String> roots() {
        return Set.of("forward-auth");
    }

    @Override
    public void serve(Exchange exchange) {
        if (!exchange.path().startsWith(PREFIX)) {
            throw Refusals.noSuchPath();
        }
        FunctionSurface.authenticate(
                exchange, "admit", () -> exchange.answer(question(exchange), admitted -> Reply.of(200, "{}")));
    }

    private static Admit question(Exchange exchange) {
        return new Admit(
                exchange.path().substring(PREFIX.length()),
                ForwardedPath.of(exchange.request().getHeader(ForwardedPath.HEADER)),
                Objects.requireNonNullElse(exchange.query().text("instance"), ""));
    }
}
