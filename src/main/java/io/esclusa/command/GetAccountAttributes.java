package io.esclusa.command;

import io.esclusa.account.Account;
import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.vertx.core.Future;

/** Reads the account's logging bucket, which is empty if none was set. */
public record GetAccountAttributes() implements Command<String> {
    @Override
    public Operation operation() {
        return Operation.GET_ACCOUNT_ATTRIBUTES;
    }

    @Override
    public Future<String> run(Call call, Services services) {
        return services.accounts().get(call.caller().account()).map(Account::loggingBucket);
    }
}
