package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.topic.SubscriptionName;
import io.esclusa.topic.TopicName;
import io.vertx.core.Future;

/** Deletes a subscription. It is no error if there is none. */
public record Unsubscribe(TopicName topic, SubscriptionName name) implements TopicCommand<Void> {
    @Override
    public Operation operation() {
        return Operation.UNSUBSCRIBE;
    }

    @Override
    public Future<Void> run(Call call, Services services) {
        return services.subscriptions().delete(call.caller().accountId(), topic, name);
    }
}
