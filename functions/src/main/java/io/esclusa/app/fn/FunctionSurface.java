package io.esclusa.app.fn;

import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Surface;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.quarkus.funqy.runtime.FunctionRecorder;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.TreeSet;

/** {@code POST /fn/{name}}. It authenticates the call, and passes it to Funqy, which serves {@code /{name}}. */
@Singleton
class FunctionSurface implements Surface {
    private static final String PREFIX = "/fn/";

    private final Set<String> names = new TreeSet<>();

    FunctionSurface() {
        FunctionRecorder.registry.invokers().forEach(function -> {
            names.add(function.getName());
            StrictInput.install(function);
        });
    }

    @Override
    public Set<String> roots() {
        return Set.of("fn");
    }

    @Override
    public void serve(Exchange exchange) {
        String name = exchange.path().startsWith(PREFIX) ? exchange.path().substring(PREFIX.length()) : "";
        if (!names.contains(name)) {
            throw new ApiException(ErrorCode.NOT_FOUND, "There is no such function. These exist: " + names + ".");
        }
        if (!exchange.request().method().equals(HttpMethod.POST)) {
            throw new ApiException(ErrorCode.METHOD_NOT_ALLOWED, "A function is called with POST.");
        }
        authenticate(exchange, () -> {
            // With this header, Funqy would choose the function by the event's type, not by the path.
            exchange.request().headers().remove("ce-id");
            exchange.presentAsJson();
            exchange.passOnAs("/" + name);
        });
    }

    private static void authenticate(Exchange exchange, Runnable next) {
        BasicKey basic = BasicKey.parse(exchange.request().getHeader(HttpHeaders.AUTHORIZATION));
        exchange.authenticate(basic.accessKeyId(), basic::verify, next);
    }
}
