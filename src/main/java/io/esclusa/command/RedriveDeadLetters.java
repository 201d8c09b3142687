package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.queue.QueueName;
import io.esclusa.store.Clearing;
import io.esclusa.store.Stretch;
import io.vertx.core.Future;

/** Moves the dead letters in a queue back to the queues and subscriptions that they came from. */
public record RedriveDeadLetters(QueueName queue, Stretch stretch) implements QueueCommand<Clearing.Progress> {
    @Override
    public Operation operation() {
        return Operation.REDRIVE_DEAD_LETTERS;
    }

    @Override
    public Future<Clearing.Progress> run(Call call, Services services) {
        return services.clearing().redrive(call.caller().accountId(), queue, stretch);
    }
}
