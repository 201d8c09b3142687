package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.topic.TopicName;
import io.esclusa.topic.TopicStatus;
import io.vertx.core.Future;
import java.util.List;

/** Reads a topic, and counts what it has yet to push. */
public record GetTopicAttributes(TopicName topic) implements TopicCommand<TopicStatus> {
    @Override
    public Operation operation() {
        return Operation.GET_TOPIC_ATTRIBUTES;
    }

    @Override
    public Future<TopicStatus> run(Call call, Services services) {
        return services.topics()
                .get(call.caller().accountId(), topic)
                .compose(found -> services.topics().statusesOf(List.of(found)))
                .map(statuses -> statuses.get(0));
    }
}
