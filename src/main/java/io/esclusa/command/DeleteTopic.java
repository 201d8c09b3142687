package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.topic.TopicName;
import io.vertx.core.Future;

/** Deletes a topic and its subscriptions. It is no error if there is none. */
public record DeleteTopic(TopicName topic) implements TopicCommand<Void> {
    @Override
    public Operation operation() {
        return Operation.DELETE_TOPIC;
    }

    @Override
    public Future<Void> run(Call call, Services services) {
        return services.topics().delete(call.caller().accountId(), topic);
    }
}
