package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.queue.Queue;
import io.esclusa.queue.QueueChanges;
import io.esclusa.queue.QueueName;
import io.vertx.core.Future;

/** Changes the attributes that it names. */
public record SetQueueAttributes(QueueName queue, QueueChanges changes) implements QueueCommand<Queue> {
    @Override
    public Operation operation() {
        return Operation.SET_QUEUE_ATTRIBUTES;
    }

    @Override
    public Future<Queue> run(Call call, Services services) {
        return services.queues().change(call.caller().accountId(), queue, changes);
    }
}
