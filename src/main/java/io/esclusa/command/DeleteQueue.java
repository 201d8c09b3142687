package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.queue.QueueName;
import io.vertx.core.Future;

/** Deletes a queue and its messages. It is no error if there is none. */
public record DeleteQueue(QueueName queue) implements QueueCommand<Void> {
    @Override
    public Operation operation() {
        return Operation.DELETE_QUEUE;
    }

    @Override
    public Future<Void> run(Call call, Services services) {
        return services.queues().delete(call.caller().accountId(), queue);
    }
}
