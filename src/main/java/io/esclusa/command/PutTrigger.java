package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.trigger.Trigger;
import io.esclusa.trigger.TriggerAttributes;
import io.esclusa.trigger.TriggerName;
import io.vertx.core.Future;

/** Creates or replaces a trigger. */
public record PutTrigger(TriggerName name, TriggerAttributes attributes) implements Command<Trigger> {
    @Override
    public Operation operation() {
        return Operation.PUT_TRIGGER;
    }

    @Override
    public Future<Trigger> run(Call call, Services services) {
        return services.triggers().put(call.caller().accountId(), name, attributes);
    }
}
