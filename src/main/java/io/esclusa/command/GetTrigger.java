package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.trigger.Trigger;
import io.esclusa.trigger.TriggerName;
import io.vertx.core.Future;

/** Reads a trigger. */
public record GetTrigger(TriggerName name) implements Command<Trigger> {
    @Override
    public Operation operation() {
        return Operation.GET_TRIGGER;
    }

    @Override
    public Future<Trigger> run(Call call, Services services) {
        return services.triggers().get(call.caller().accountId(), name);
    }
}
