package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.topic.Topic;
import io.esclusa.topic.TopicStatus;
import io.vertx.core.Future;
import java.util.List;

/** Lists the account's topics by name. Without {@code withCounts}, every count reads 0. */
public record ListTopics(PageRequest page, boolean withCounts) implements Command<Page<TopicStatus>> {
    @Override
    public Operation operation() {
        return Operation.LIST_TOPIC;
    }

    @Override
    public Future<Page<TopicStatus>> run(Call call, Services services) {
        return services.topics()
                .list(call.caller().accountId(), page)
                .compose(found ->
                        statuses(found.entries(), services).map(statuses -> new Page<>(statuses, found.nextMarker())));
    }

    private Future<List<TopicStatus>> statuses(List<Topic> topics, Services services) {
        return withCounts
                ? services.topics().statusesOf(topics)
                : Future.succeededFuture(
                        topics.stream().map(topic -> new TopicStatus(topic, 0)).toList());
    }
}
