package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.message.SendOutcome;
import io.esclusa.topic.Publication;
import io.esclusa.topic.TopicName;
import io.vertx.core.Future;

/** Publishes one message. */
public record PublishMessage(TopicName topic, Publication message) implements TopicCommand<SendOutcome.Sent> {
    @Override
    public Operation operation() {
        return Operation.PUBLISH_MESSAGE;
    }

    @Override
    public int bytes() {
        return message.plain().content().length();
    }

    @Override
    public Future<SendOutcome.Sent> run(Call call, Services services) {
        return services.publishing().publish(call.caller().accountId(), topic, message);
    }
}
