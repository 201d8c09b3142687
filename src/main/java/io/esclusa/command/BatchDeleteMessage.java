package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.message.Batches;
import io.esclusa.message.FailedDelete;
import io.esclusa.queue.QueueName;
import io.vertx.core.Future;
import java.util.List;

/** Deletes up to 16 messages. The result lists the receipts that failed; the others took effect. */
public record BatchDeleteMessage(QueueName queue, List<String> receiptHandles)
        implements QueueCommand<List<FailedDelete>> {

    public BatchDeleteMessage {
        Batches.RECEIPTS.check(receiptHandles.size());
    }

    @Override
    public Operation operation() {
        return Operation.BATCH_DELETE_MESSAGE;
    }

    @Override
    public Future<List<FailedDelete>> run(Call call, Services services) {
        return services.deleting().delete(call.caller().accountId(), queue, receiptHandles);
    }
}
