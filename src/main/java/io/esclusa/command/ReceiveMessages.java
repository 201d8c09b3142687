package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.error.Range;
import io.esclusa.message.Batches;
import io.esclusa.message.Delivery;
import io.esclusa.message.Recipient;
import io.esclusa.queue.QueueName;
import io.vertx.core.Future;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Receives messages, waiting for the first if asked to. The result is empty if there are none.
 *
 * @param batchSize given for a batch receive, even of 1
 * @param waitSeconds overrides the queue's polling wait
 * @param consumerId tells apart consumers that share an access key
 */
public record ReceiveMessages(
        QueueName queue,
        @Nullable Integer batchSize,
        @Nullable Integer waitSeconds,
        @Nullable String consumerId) implements QueueCommand<List<Delivery>> {

    public static final Range WAIT_SECONDS = new Range("waitSeconds", 0, 30, "seconds");

    public ReceiveMessages {
        Batches.WANTED.checkIfGiven(batchSize);
        WAIT_SECONDS.checkIfGiven(waitSeconds);
        if (consumerId != null) {
            Recipient.checkConsumerId(consumerId);
        }
    }

    @Override
    public Operation operation() {
        return batchSize == null ? Operation.RECEIVE_MESSAGE : Operation.BATCH_RECEIVE_MESSAGE;
    }

    @Override
    public Future<List<Delivery>> run(Call call, Services services) {
        Recipient recipient = new Recipient(call.caller().accessKeyId(), consumerId == null ? "" : consumerId);
        return services.receiving().receive(call, queue, recipient, batchSize == null ? 1 : batchSize, waitSeconds);
    }
}
