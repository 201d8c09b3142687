package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.topic.Made;
import io.esclusa.topic.Topic;
import io.esclusa.topic.TopicAttributes;
import io.esclusa.topic.TopicChanges;
import io.esclusa.topic.TopicName;
import io.vertx.core.Future;

/** Makes a topic. It is no error if the topic exists with the same attributes. */
public record CreateTopic(TopicName topic, TopicChanges attributes) implements TopicCommand<Made<Topic>> {
    @Override
    public Operation operation() {
        return Operation.CREATE_TOPIC;
    }

    @Override
    public Future<Made<Topic>> run(Call call, Services services) {
        return services.topics().create(call.caller().accountId(), topic, attributes.applyTo(TopicAttributes.DEFAULTS));
    }
}
