package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.vertx.core.Future;

/** Activates the cloud service. There is nothing to activate here, so the order id is just the account's id. */
public record OpenService() implements Command<String> {
    @Override
    public Operation operation() {
        return Operation.OPEN_SERVICE;
    }

    @Override
    public Future<String> run(Call call, Services services) {
        return Future.succeededFuture(Long.toString(call.caller().accountId()));
    }
}
