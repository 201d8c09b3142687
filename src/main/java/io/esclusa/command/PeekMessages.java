package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.message.Batches;
import io.esclusa.message.Message;
import io.esclusa.queue.QueueName;
import io.vertx.core.Future;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shows the messages that a receive would return, and changes nothing. The result is empty if there are none.
 *
 * @param batchSize given for a batch peek, even of 1
 */
public record PeekMessages(QueueName queue, @Nullable Integer batchSize) implements QueueCommand<List<Message>> {

    public PeekMessages {
        Batches.WANTED.checkIfGiven(batchSize);
    }

    @Override
    public Operation operation() {
        return batchSize == null ? Operation.PEEK_MESSAGE : Operation.BATCH_PEEK_MESSAGE;
    }

    @Override
    public Future<List<Message>> run(Call call, Services services) {
        return services.receiving().peek(call.caller().accountId(), queue, batchSize == null ? 1 : batchSize);
    }
}
