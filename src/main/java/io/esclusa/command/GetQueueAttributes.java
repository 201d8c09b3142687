package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.QueueStatus;
import io.vertx.core.Future;

/** Reads a queue's attributes and counts. */
public record GetQueueAttributes(QueueName queue) implements QueueCommand<QueueStatus> {
    @Override
    public Operation operation() {
        return Operation.GET_QUEUE_ATTRIBUTES;
    }

    @Override
    public Future<QueueStatus> run(Call call, Services services) {
        return services.queues().get(call.caller().accountId(), queue).compose(services.census()::statusOf);
    }
}
