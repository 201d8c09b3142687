package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.trigger.TriggerName;
import io.vertx.core.Future;

/** Deletes a trigger. It is no error if there is none. */
public record DeleteTrigger(TriggerName name) implements Command<Void> {
    @Override
    public Operation operation() {
        return Operation.DELETE_TRIGGER;
    }

    @Override
    public Future<Void> run(Call call, Services services) {
        return services.triggers().delete(call.caller().accountId(), name);
    }
}
