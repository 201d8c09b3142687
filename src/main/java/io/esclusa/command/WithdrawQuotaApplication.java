package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.quota.Application;
import io.vertx.core.Future;

/** Takes back a pending application, or gives up a granted one. */
public record WithdrawQuotaApplication(long id) implements Command<Application> {
    @Override
    public Operation operation() {
        return Operation.WITHDRAW_QUOTA_APPLICATION;
    }

    @Override
    public Future<Application> run(Call call, Services services) {
        return services.applications().withdraw(call.caller(), id);
    }
}
