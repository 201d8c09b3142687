package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.maintain.Maintenance;
import io.vertx.core.Future;

/** Runs a pass of housekeeping, and makes the pushes that are due. */
public record Maintain() implements Command<Maintenance.Report> {
    @Override
    public Operation operation() {
        return Operation.MAINTAIN;
    }

    @Override
    public Future<Maintenance.Report> run(Call call, Services services) {
        // Waiting for targets is no load on this instance.
        call.work().finish();
        return pass(services);
    }

    public static Future<Maintenance.Report> pass(Services services) {
        // Side by side, so that a slow target holds up no one else's pass.
        Future<Maintenance.Report> chores = services.maintenance().run();
        Future<Long> pushed = services.pushing().deliverDue();
        return Future.join(chores, pushed)
                .map(both -> chores.result().plus(new Maintenance.Report(0, 0, 0, pushed.result())));
    }
}
