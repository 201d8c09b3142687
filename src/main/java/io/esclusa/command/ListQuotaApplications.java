package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.quota.Application;
import io.vertx.core.Future;

/** Lists the account's own applications, newest first. */
public record ListQuotaApplications(PageRequest page) implements Command<Page<Application>> {
    @Override
    public Operation operation() {
        return Operation.LIST_QUOTA_APPLICATIONS;
    }

    @Override
    public Future<Page<Application>> run(Call call, Services services) {
        return services.applications().list(call.caller().account(), false, page);
    }
}
