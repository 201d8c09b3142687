package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.queue.Cleared;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.Stretch;
import io.vertx.core.Future;

/** Moves the dead letters in a queue back to the queues and subscriptions that they came from. */
public record RedriveDeadLetters(QueueName queue, Stretch stretch) implements QueueCommand<Cleared> {
    @Override
    public Operation operation() {
        return Operation.REDRIVE_DEAD_LETTERS;
    }

    @Override
    public Future<Cleared> run(Call call, Services services) {
        return services.clearing().redrive(call.caller().accountId(), queue, stretch);
    }
}
