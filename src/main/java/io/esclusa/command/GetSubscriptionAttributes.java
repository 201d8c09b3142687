package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.topic.Subscription;
import io.esclusa.topic.SubscriptionName;
import io.esclusa.topic.TopicName;
import io.vertx.core.Future;

/** Reads a subscription. */
public record GetSubscriptionAttributes(TopicName topic, SubscriptionName name) implements TopicCommand<Subscription> {
    @Override
    public Operation operation() {
        return Operation.GET_SUBSCRIPTION_ATTRIBUTES;
    }

    @Override
    public Future<Subscription> run(Call call, Services services) {
        return services.subscriptions().get(call.caller().accountId(), topic, name);
    }
}
