package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.queue.QueueAttributes;
import io.esclusa.queue.QueueChanges;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.Queues;
import io.vertx.core.Future;

/** Makes a queue. It is no error if the queue exists with the same attributes. */
public record CreateQueue(QueueName queue, QueueChanges attributes) implements QueueCommand<Queues.Creation> {
    @Override
    public Operation operation() {
        return Operation.CREATE_QUEUE;
    }

    @Override
    public Future<Queues.Creation> run(Call call, Services services) {
        return services.queues().create(call.caller().accountId(), queue, attributes.applyTo(QueueAttributes.DEFAULTS));
    }
}
