package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.topic.Subscription;
import io.esclusa.topic.TopicName;
import io.vertx.core.Future;

/** Lists a topic's subscriptions by name. */
public record ListSubscriptions(TopicName topic, PageRequest page) implements TopicCommand<Page<Subscription>> {
    @Override
    public Operation operation() {
        return Operation.LIST_SUBSCRIPTION_BY_TOPIC;
    }

    @Override
    public Future<Page<Subscription>> run(Call call, Services services) {
        return services.subscriptions().list(call.caller().accountId(), topic, page);
    }
}
