package io.esclusa.app.fn;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.esclusa.app.event.Event;
import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Json;
import io.esclusa.app.http.Reply;
import io.quarkus.arc.Arc;
import io.quarkus.arc.ManagedContext;
import io.quarkus.funqy.runtime.FunctionInvoker;
import io.quarkus.funqy.runtime.RequestContextImpl;
import io.quarkus.funqy.runtime.bindings.knative.events.FunqyRequestImpl;
import io.quarkus.funqy.runtime.bindings.knative.events.FunqyResponseImpl;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.vertx.UniHelper;
import jakarta.inject.Singleton;
import java.util.function.Function;

/**
 * Calls a function with an event's data, and answers with an event. Funqy's own route for events would keep the
 * request's data alive through a hold, and would not say what is wrong with a bad event.
 */
@Singleton
class EventInvoker {
    static final String TYPE_PREFIX = "esclusa.";

    private final CurrentVertxRequest current;
    private final ObjectMapper mapper;

    EventInvoker(CurrentVertxRequest current, ObjectMapper mapper) {
        this.current = current;
        this.mapper = mapper;
    }

    void invoke(Exchange exchange, FunctionInvoker function, Event event) {
        byte[] data = event.data().length == 0 ? new byte[] {'{', '}'} : event.data();
        Object input = Json.read(data, Json.readerFor(function.getInputType()));
        String name = function.getName();
        Function<String, Reply> reply = event.replier(TYPE_PREFIX + name + ".reply", "/fn/" + name);
        exchange.answer(UniHelper.toFuture(call(exchange, function, input))
                .map(output -> reply.apply(Json.write(mapper, output))));
    }

    private Uni<?> call(Exchange exchange, FunctionInvoker function, Object input) {
        ManagedContext request = Arc.container().requestContext();
        request.activate();
        try {
            exchange.becomeCurrent(current);
            FunqyResponseImpl response = new FunqyResponseImpl();
            function.invoke(new FunqyRequestImpl(new RequestContextImpl(), input), response);
            return response.getOutput();
        } finally {
            request.terminate();
        }
    }
}
