package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.error.Names;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/** Sets the account's logging bucket, if one is named. It is kept for the SDKs to read back, and has no effect. */
public record SetAccountAttributes(@Nullable String loggingBucket) implements Command<Void> {

    public SetAccountAttributes {
        if (loggingBucket != null && !loggingBucket.isEmpty()) {
            Names.check("LoggingBucket", loggingBucket, 63);
        }
    }

    @Override
    public Operation operation() {
        return Operation.SET_ACCOUNT_ATTRIBUTES;
    }

    @Override
    public Future<Void> run(Call call, Services services) {
        return loggingBucket == null
                ? Future.succeededFuture()
                : services.accounts().setLoggingBucket(call.caller().account(), loggingBucket);
    }
}
