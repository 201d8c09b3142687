package io.esclusa.app.fn;

import com.fasterxml.jackson.databind.ObjectMapper;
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
 * Has Funqy invoke a function on the request's own thread. Funqy's route goes to a worker and back, which costs as
 * much as the rest of a message call. With an event, it would also keep the request's data alive through a hold, and
 * would not say what is wrong with a bad one.
 */
@Singleton
class DirectInvoker {

    private final CurrentVertxRequest current;
    private final ObjectMapper mapper;

    DirectInvoker(CurrentVertxRequest current, ObjectMapper mapper) {
        this.current = current;
        this.mapper = mapper;
    }

    /** {@code reply} makes the answer from the function's result as JSON. */
    void invoke(Exchange exchange, FunctionInvoker function, byte[] json, Function<String, Reply> reply) {
        byte[] data = json.length == 0 ? new byte[] {'{', '}'} : json;
        Object input = Json.read(data, StrictInput.readerOf(function));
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
