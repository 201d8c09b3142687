package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.message.Draft;
import io.esclusa.message.Outgoing;
import io.esclusa.message.SendOutcome;
import io.esclusa.queue.QueueName;
import io.vertx.core.Future;
import java.util.List;

/** Sends one message. */
public record SendMessage(QueueName queue, Outgoing message) implements QueueCommand<SendOutcome.Sent> {

    public SendMessage(QueueName queue, Draft draft) {
        this(queue, Outgoing.of(draft));
    }

    @Override
    public Operation operation() {
        return Operation.SEND_MESSAGE;
    }

    @Override
    public int bytes() {
        return message.content().length();
    }

    @Override
    public Future<SendOutcome.Sent> run(Call call, Services services) {
        return services.sending()
                .send(call.caller().accountId(), queue, List.of(message))
                .map(outcomes -> {
                    if (outcomes.get(0) instanceof SendOutcome.Rejected rejected) {
                        throw rejected.error();
                    }
                    return (SendOutcome.Sent) outcomes.get(0);
                });
    }
}
