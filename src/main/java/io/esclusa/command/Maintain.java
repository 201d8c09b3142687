package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.maintain.Maintenance;
import io.vertx.core.Future;

/** Runs a pass of housekeeping. */
public record Maintain() implements Command<Maintenance.Report> {
    @Override
    public Operation operation() {
        return Operation.MAINTAIN;
    }

    @Override
    public Future<Maintenance.Report> run(Call call, Services services) {
        return services.maintenance().run();
    }
}
