package io.esclusa.app.fn;

import io.esclusa.app.access.Doorkeeper;
import io.esclusa.app.event.Event;
import io.esclusa.app.http.BasicKey;
import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Reply;
import io.esclusa.app.http.Surface;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.quarkus.funqy.runtime.FunctionInvoker;
import io.quarkus.funqy.runtime.FunctionRecorder;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * {@code POST /fn/{name}}, and {@code POST /fn/} with an event whose type names the function. It authenticates the
 * call, and passes a plain one to Funqy's route, which serves {@code /{name}}.
 */
@Singleton
class FunctionSurface implements Surface {
    private static final String PREFIX = "/fn/";
    private static final String TYPE_PREFIX = "esclusa.";

    /** These are nearly all of the traffic, so they skip the route. */
    private static final Set<String> BUSY = Set.of(
            "send",
            "batchSend",
            "receive",
            "batchReceive",
            "changeVisibility",
            "delete",
            "batchDelete",
            "publish",
            "admit");

    private final Map<String, FunctionInvoker> functions = new TreeMap<>();
    private final DirectInvoker direct;
    private final Doorkeeper doorkeeper;

    FunctionSurface(DirectInvoker direct, Doorkeeper doorkeeper) {
        this.doorkeeper = doorkeeper;
        this.direct = direct;
        FunctionRecorder.registry.invokers().forEach(function -> {
            functions.put(function.getName(), function);
            StrictInput.install(function);
        });
    }

    @Override
    public Set<String> roots() {
        return Set.of("fn");
    }

    @Override
    public void serve(Exchange exchange) {
        String name = after(PREFIX, exchange.path());
        if (Event.isAnnouncedBy(exchange.request().headers())) {
            serveEvent(exchange, name);
            return;
        }
        FunctionInvoker function = named(name);
        requirePost(exchange);
        Runnable call = () -> callPlainly(exchange, function);
        if (Doorkeeper.namesAnAccount(exchange)) {
            doorkeeper.admitForAccount(exchange, name, call);
        } else {
            authenticate(exchange, name, call);
        }
    }

    private void callPlainly(Exchange exchange, FunctionInvoker function) {
        if (BUSY.contains(function.getName())) {
            direct.invoke(exchange, function, exchange.body(), json -> Reply.of(200, json));
        } else {
            exchange.presentAsJson();
            exchange.passOnAs("/" + function.getName());
        }
    }

    /** A path that names a function outranks the type, since a timer's events have a type of their own. */
    private void serveEvent(Exchange exchange, String nameInPath) {
        requirePost(exchange);
        Event event = Event.read(exchange.request().headers(), exchange.body());
        FunctionInvoker function = named(
                nameInPath.isEmpty() ? after(TYPE_PREFIX, event.attributes().type()) : nameInPath);
        String name = function.getName();
        authenticate(
                exchange,
                name,
                () -> direct.invoke(
                        exchange, function, event.data(), event.replier(TYPE_PREFIX + name + ".reply", PREFIX + name)));
    }

    static void requirePost(Exchange exchange) {
        if (!exchange.request().method().equals(HttpMethod.POST)) {
            throw new ApiException(ErrorCode.METHOD_NOT_ALLOWED, "A function is called with POST.");
        }
    }

    /** A token in the URL outranks the header, which a proxy or a platform may have set for reasons of its own. */
    static void authenticate(Exchange exchange, String function, Runnable next) {
        String token = exchange.query().text("token");
        if (token != null) {
            exchange.authenticateByToken(token, function, next);
        } else {
            BasicKey basic = BasicKey.parse(exchange.request().getHeader(HttpHeaders.AUTHORIZATION));
            exchange.authenticate(basic.accessKeyId(), basic::verify, next);
        }
    }

    private FunctionInvoker named(String name) {
        FunctionInvoker function = functions.get(name);
        if (function == null) {
            throw new ApiException(
                    ErrorCode.NOT_FOUND,
                    "There is no such function. Name one of these by the path /fn/{name}, or by the event type"
                            + " esclusa.{name}: " + functions.keySet() + ".");
        }
        return function;
    }

    private static String after(String prefix, String text) {
        return text.startsWith(prefix) ? text.substring(prefix.length()) : "";
    }
}
