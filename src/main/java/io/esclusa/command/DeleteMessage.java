package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.queue.QueueName;
import io.vertx.core.Future;
import java.util.List;

/** Deletes one message by its receipt. */
public record DeleteMessage(QueueName queue, String receiptHandle) implements QueueCommand<Void> {
    @Override
    public Operation operation() {
        return Operation.DELETE_MESSAGE;
    }

    @Override
    public Future<Void> run(Call call, Services services) {
        return services.deleting()
                .delete(call.caller().accountId(), queue, List.of(receiptHandle))
                .compose(failed -> failed.isEmpty()
                        ? Future.succeededFuture()
                        : Future.failedFuture(failed.get(0).error()));
    }
}
