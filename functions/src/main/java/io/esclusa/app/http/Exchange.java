package io.esclusa.app.http;

import static java.util.Objects.requireNonNull;

import io.esclusa.Engine;
import io.esclusa.account.Credential;
import io.esclusa.app.bounds.Claim;
import io.esclusa.call.Caller;
import io.esclusa.call.Hangup;
import io.esclusa.command.Command;
import io.esclusa.token.Bearer;
import io.esclusa.token.Scope;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.smallrye.mutiny.Uni;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.impl.ContextInternal;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.impl.RoutingContextInternal;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One request on its way to its reply, whichever interface and framework it goes through. */
public final class Exchange {
    static final byte[] NO_BODY = {};
    private static final String KEY = Exchange.class.getName();

    private final RoutingContext routing;
    private final String path;
    private final Surface surface;
    private final Engine engine;
    private final ContextInternal context;
    private final Hangup hangup;
    private final Claim claim;
    private byte[] body = NO_BODY;
    private @Nullable Caller caller;
    private @Nullable Scope scope;

    Exchange(RoutingContext routing, String path, Surface surface, Engine engine, Claim claim) {
        this.claim = claim;
        this.path = path;
        this.routing = routing;
        this.surface = surface;
        this.engine = engine;
        context = (ContextInternal) routing.vertx().getOrCreateContext();
        hangup = new Hangup(engine.loop());
    }

    /** The exchange of a request that was passed on to Funqy or Quarkus REST. */
    public static Exchange of(RoutingContext routing) {
        return requireNonNull(routing.get(KEY));
    }

    static boolean wasPassedOn(RoutingContext routing) {
        return routing.get(KEY) != null;
    }

    public HttpServerRequest request() {
        return routing.request();
    }

    public String path() {
        return path;
    }

    public Query query() {
        return Query.parse(request().query());
    }

    public Claim claim() {
        return claim;
    }

    /** The body, until a command is submitted. */
    public byte[] body() {
        return body;
    }

    void readAndServe() {
        routing.addEndHandler(end -> {
            claim.requestEnded();
            if (!routing.response().ended()) {
                hangup.signal();
            }
        });
        BodyReader.start(this);
    }

    void serve(byte[] wholeBody) {
        body = wholeBody;
        claim.weigh(request(), body.length);
        try {
            surface.serve(this);
        } catch (RuntimeException failure) {
            refuse(failure);
        }
    }

    /** Goes on as the holder of the key if the proof does not throw, and otherwise refuses. */
    public void authenticate(String accessKeyId, Consumer<Credential> proof, Runnable next) {
        then(
                claim.whileIdentifying(accessKeyId, engine.credentials().find(accessKeyId), Credential::caller),
                credential -> {
                    proof.accept(credential);
                    caller = credential.caller();
                    claim.chargeTo(caller.account());
                    next.run();
                });
    }

    /** Goes on as the bearer of a URL token for this function, who can submit only what the token is good for. */
    public void authenticateByToken(String token, String function, Runnable next) {
        then(claim.whileIdentifying(token, engine.bearers().find(token), Bearer::caller), bearer -> {
            bearer.scope().checkFunction(function);
            scope = bearer.scope();
            caller = bearer.caller();
            claim.chargeTo(caller.account());
            next.run();
        });
    }

    /** Goes on as the operator, whose token has been checked, acting for an account. */
    public void actFor(String account, Runnable next) {
        then(engine.operator().accounts().get(account), found -> {
            caller = Caller.operatorFor(found.id(), found.name());
            next.run();
        });
    }

    /** The account of the authenticated caller. */
    public String account() {
        return requireNonNull(caller).account();
    }

    /** Lets a function that is called directly find this exchange, as one that Funqy's route calls does. */
    public void becomeCurrent(CurrentVertxRequest current) {
        routing.put(KEY, this);
        current.setCurrent(routing);
    }

    /** Runs the command as the authenticated caller. The body is let go, since the call may be held for long. */
    public <R> Future<R> submit(Command<R> command) {
        if (scope != null) {
            scope.checkTarget(command);
        }
        body = NO_BODY;
        ((RoutingContextInternal) routing).setBody(null);
        return claim.during(() -> engine.pipeline().submit(requireNonNull(caller), hangup, command));
    }

    /** Runs the command and sends its result. The encoder must not refer to the command. */
    public <R> void answer(Command<R> command, Function<R, Reply> encoder) {
        then(submit(command), result -> send(encoder.apply(result)));
    }

    /** Sends a reply that takes no command, once it is ready. */
    public void answer(Future<Reply> reply) {
        then(reply, this::send);
    }

    /** Runs the command for a method of Quarkus REST, which sends the response itself. */
    public <R> Uni<Response> respond(Command<R> command, Function<R, Reply> encoder) {
        return Results.of(submit(command)).map(result -> toResponse(encoder.apply(result)));
    }

    /** Lets the routes of Quarkus have the request. */
    public void passOn() {
        markPassedOn();
        routing.next();
    }

    /** Lets the routes of Quarkus have the request, as if it had come for another path. */
    public void passOnAs(String target) {
        markPassedOn();
        routing.reroute(target);
    }

    /** Presents the body to later routes as JSON, whatever it was labelled. No body at all is an empty object. */
    public void presentAsJson() {
        if (body.length == 0) {
            body = new byte[] {'{', '}'};
        }
        request().headers().set(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON);
        ((RoutingContextInternal) routing).setBody(Buffer.buffer(body));
    }

    public void refuse(Throwable failure) {
        send(refusal(failure));
    }

    Reply refusal(Throwable failure) {
        return Refusals.replyTo(failure, surface, request());
    }

    Response toResponse(Reply reply) {
        MultiMap headers = HttpHeaders.headers();
        addHeaders(reply, headers);
        Response.ResponseBuilder response = Response.status(reply.status());
        headers.forEach(response::header);
        return response.entity(reply.body().length() == 0 ? null : reply.body().getBytes())
                .build();
    }

    public void send(Reply reply) {
        HttpServerResponse response = routing.response();
        if (!response.closed() && !response.headWritten()) {
            addHeaders(reply, response.headers());
            // Given no handler, Vert.x makes no future.
            response.setStatusCode(reply.status()).end(reply.body(), null);
        }
    }

    private void addHeaders(Reply reply, MultiMap headers) {
        RequestLog.note(request().method().name(), path, caller, reply);
        surface.stamp(headers, reply.requestId());
        reply.headers().forEach(headers::set);
    }

    private void markPassedOn() {
        if (path.contains(";")) {
            // Quarkus REST would drop the rest of the segment, and act on a name that was never given.
            throw Refusals.noSuchPath();
        }
        query().checkEscapes();
        claim.chargeIfUnowned();
        routing.put(KEY, this);
        // The body handler that Funqy installs would wait for a body that has been read already.
        ((RoutingContextInternal) routing).visitHandler(RoutingContextInternal.BODY_HANDLER);
        // Each interface has one format, so there is nothing to negotiate. Only the endpoints under /q have a choice.
        if (!path().startsWith("/q/")) {
            request().headers().remove(HttpHeaders.ACCEPT);
        }
    }

    private <T> void then(Future<T> step, Consumer<T> next) {
        if (step.isComplete()) {
            proceed(step, next);
        } else {
            step.onComplete(done -> context.emit(done, outcome -> proceed(outcome, next)));
        }
    }

    private <T> void proceed(AsyncResult<T> outcome, Consumer<T> next) {
        if (outcome.failed()) {
            refuse(outcome.cause());
            return;
        }
        try {
            next.accept(outcome.result());
        } catch (RuntimeException failure) {
            refuse(failure);
        }
    }
}
