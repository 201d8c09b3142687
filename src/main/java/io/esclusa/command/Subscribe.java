package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.topic.Made;
import io.esclusa.topic.Subscription;
import io.esclusa.topic.SubscriptionAttributes;
import io.esclusa.topic.SubscriptionName;
import io.esclusa.topic.TopicName;
import io.vertx.core.Future;

/** Makes a subscription. It is no error if it exists with the same attributes. */
public record Subscribe(TopicName topic, SubscriptionName name, SubscriptionAttributes attributes)
        implements TopicCommand<Made<Subscription>> {
    @Override
    public Operation operation() {
        return Operation.SUBSCRIBE;
    }

    @Override
    public Future<Made<Subscription>> run(Call call, Services services) {
        return services.subscriptions()
                .create(call.caller().accountId(), topic, name, attributes)
                .compose(made -> services.pushing().refresh().map(made));
    }
}
