package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.trigger.Trigger;
import io.vertx.core.Future;

/** Lists the account's triggers by name. */
public record ListTriggers(PageRequest page) implements Command<Page<Trigger>> {
    @Override
    public Operation operation() {
        return Operation.LIST_TRIGGER;
    }

    @Override
    public Future<Page<Trigger>> run(Call call, Services services) {
        return services.triggers().list(call.caller().accountId(), page);
    }
}
