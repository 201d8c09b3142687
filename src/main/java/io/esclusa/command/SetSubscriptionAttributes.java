package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.topic.Subscription;
import io.esclusa.topic.SubscriptionChanges;
import io.esclusa.topic.SubscriptionName;
import io.esclusa.topic.TopicName;
import io.vertx.core.Future;

/** Changes the attributes that it names. */
public record SetSubscriptionAttributes(TopicName topic, SubscriptionName name, SubscriptionChanges changes)
        implements TopicCommand<Subscription> {
    @Override
    public Operation operation() {
        return Operation.SET_SUBSCRIPTION_ATTRIBUTES;
    }

    @Override
    public Future<Subscription> run(Call call, Services services) {
        return services.subscriptions().change(call.caller().accountId(), topic, name, changes);
    }
}
