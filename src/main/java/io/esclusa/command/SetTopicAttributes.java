package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.topic.Topic;
import io.esclusa.topic.TopicChanges;
import io.esclusa.topic.TopicName;
import io.vertx.core.Future;

/** Changes the attributes that it names. */
public record SetTopicAttributes(TopicName topic, TopicChanges changes) implements TopicCommand<Topic> {
    @Override
    public Operation operation() {
        return Operation.SET_TOPIC_ATTRIBUTES;
    }

    @Override
    public Future<Topic> run(Call call, Services services) {
        return services.topics().change(call.caller().accountId(), topic, changes);
    }
}
