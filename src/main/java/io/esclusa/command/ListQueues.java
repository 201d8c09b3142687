package io.esclusa.command;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.queue.MessageCounts;
import io.esclusa.queue.Queue;
import io.esclusa.queue.QueueStatus;
import io.vertx.core.Future;
import java.util.List;

/** Lists the account's queues by name. Without {@code withCounts}, every count reads 0. */
public record ListQueues(PageRequest page, boolean withCounts) implements Command<Page<QueueStatus>> {
    @Override
    public Operation operation() {
        return Operation.LIST_QUEUE;
    }

    @Override
    public Future<Page<QueueStatus>> run(Call call, Services services) {
        return services.queues()
                .list(call.caller().accountId(), page)
                .compose(found ->
                        statuses(found.entries(), services).map(statuses -> new Page<>(statuses, found.nextMarker())));
    }

    private Future<List<QueueStatus>> statuses(List<Queue> queues, Services services) {
        return withCounts
                ? services.census().statusesOf(queues)
                : Future.succeededFuture(queues.stream()
                        .map(queue -> new QueueStatus(queue, MessageCounts.NONE))
                        .toList());
    }
}
