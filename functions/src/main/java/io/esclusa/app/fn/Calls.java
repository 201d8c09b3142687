package io.esclusa.app.fn;

import io.esclusa.app.http.Exchange;
import io.esclusa.command.Command;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.vertx.UniHelper;
import jakarta.inject.Singleton;
import java.util.function.Function;

/** Runs a function's command as the caller of the current request. */
@Singleton
class Calls {
    private final CurrentVertxRequest current;

    Calls(CurrentVertxRequest current) {
        this.current = current;
    }

    /**
     * The encoder must not refer to the request, which would keep it alive through a hold. Whoever invoked the
     * function moves the result to another thread, so it does not go by way of the request's own.
     */
    <R, J> Uni<J> run(Command<R> command, Function<R, J> encoder) {
        return UniHelper.toUni(Exchange.of(current.getCurrent()).submit(command).map(encoder));
    }
}
