package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.error.Range;
import io.esclusa.message.Lease;
import io.esclusa.queue.QueueName;
import io.vertx.core.Future;

/** Makes a received or delayed message visible this many seconds from now. 0 hands it back at once. */
public record ChangeMessageVisibility(QueueName queue, String receiptHandle, int visibilityTimeout)
        implements QueueCommand<Lease> {

    public static final Range VISIBILITY_TIMEOUT = new Range("VisibilityTimeout", 0, 43_200, "seconds");

    public ChangeMessageVisibility {
        VISIBILITY_TIMEOUT.check(visibilityTimeout);
    }

    @Override
    public Operation operation() {
        return Operation.CHANGE_MESSAGE_VISIBILITY;
    }

    @Override
    public Future<Lease> run(Call call, Services services) {
        return services.visibility().change(call.caller().accountId(), queue, receiptHandle, visibilityTimeout);
    }
}
