package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.quota.Quota;
import io.esclusa.quota.Usage;
import io.vertx.core.Future;

/** Reads the account's own quota and usage. */
public record GetQuota() implements Command<GetQuota.Standing> {
    /** The quota as the operator set it, and how the account stands against it. */
    public record Standing(Quota quota, Usage usage) {}

    @Override
    public Operation operation() {
        return Operation.GET_QUOTA;
    }

    @Override
    public Future<Standing> run(Call call, Services services) {
        String account = call.caller().account();
        return services.quotas()
                .get(account)
                .compose(quota -> services.quotas().usage(account).map(usage -> new Standing(quota, usage)));
    }
}
