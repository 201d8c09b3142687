package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.error.ApiException;
import io.esclusa.message.Batches;
import io.esclusa.message.Draft;
import io.esclusa.message.Outgoing;
import io.esclusa.message.SendOutcome;
import io.esclusa.queue.QueueName;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Sends up to 16 messages in one commit. A bad one is rejected in its place in the result, and the others go. */
public final class BatchSendMessage implements QueueCommand<List<SendOutcome>> {
    private final QueueName queue;
    private final List<Outgoing> accepted = new ArrayList<>();
    private final List<Optional<SendOutcome>> rejections = new ArrayList<>();

    public BatchSendMessage(QueueName queue, List<Draft> drafts) {
        this.queue = queue;
        Batches.MESSAGES.check(drafts.size());
        for (Draft draft : drafts) {
            try {
                accepted.add(Outgoing.of(draft));
                rejections.add(Optional.empty());
            } catch (ApiException invalid) {
                rejections.add(Optional.of(new SendOutcome.Rejected(invalid)));
            }
        }
        Batches.BODY_BYTES.check(accepted.stream().mapToInt(Outgoing::bodyBytes).sum());
    }

    @Override
    public QueueName queue() {
        return queue;
    }

    @Override
    public Operation operation() {
        return Operation.BATCH_SEND_MESSAGE;
    }

    @Override
    public int cost() {
        return rejections.size();
    }

    @Override
    public int bytes() {
        return accepted.stream().mapToInt(message -> message.content().length()).sum();
    }

    @Override
    public Future<List<SendOutcome>> run(Call call, Services services) {
        return services.sending()
                .send(call.caller().accountId(), queue, accepted)
                .map(this::inRequestOrder);
    }

    private List<SendOutcome> inRequestOrder(List<SendOutcome> ofAccepted) {
        Iterator<SendOutcome> next = ofAccepted.iterator();
        return rejections.stream()
                .map(rejection -> rejection.orElseGet(next::next))
                .toList();
    }
}
