package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.quota.Application;
import io.esclusa.quota.Ask;
import io.vertx.core.Future;

/** Applies for a higher quota, or for a reservation. */
public record ApplyForQuota(Ask ask) implements Command<Application> {
    @Override
    public Operation operation() {
        return Operation.APPLY_FOR_QUOTA;
    }

    @Override
    public Future<Application> run(Call call, Services services) {
        return services.applications().file(call.caller(), ask);
    }
}
