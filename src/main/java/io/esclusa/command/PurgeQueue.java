package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.queue.Cleared;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.Stretch;
import io.vertx.core.Future;

/** Removes the messages that a queue holds, in every state, and keeps the queue. */
public record PurgeQueue(QueueName queue, Stretch stretch) implements QueueCommand<Cleared> {
    @Override
    public Operation operation() {
        return Operation.PURGE_QUEUE;
    }

    @Override
    public Future<Cleared> run(Call call, Services services) {
        return services.clearing().purge(call.caller().accountId(), queue, stretch);
    }
}
