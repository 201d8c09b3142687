package io.esclusa.app.fn;

import io.esclusa.app.http.Empty;
import io.esclusa.app.http.Paging;
import io.esclusa.app.http.Required;
import io.esclusa.command.CreateQueue;
import io.esclusa.command.DeleteQueue;
import io.esclusa.command.GetQueueAttributes;
import io.esclusa.command.ListQueues;
import io.esclusa.command.SetQueueAttributes;
import io.esclusa.queue.QueueName;
import io.quarkus.funqy.Funq;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that manage queues. */
@Singleton
public class QueueFunctions {
    private final Calls calls;

    QueueFunctions(Calls calls) {
        this.calls = calls;
    }

    public record Attributes(
            @Required String queue,
            @Nullable Integer delaySeconds,
            @Nullable Integer maximumMessageSize,
            @Nullable Integer messageRetentionPeriod,
            @Nullable Integer visibilityTimeout,
            @Nullable Integer pollingWaitSeconds,
            @Nullable Boolean loggingEnabled,
            @Nullable DlqPolicyJson dlqPolicy,
            @Nullable String queueType)
            implements QueueFields {}

    public record Named(@Required String queue) {}

    public record Listing(
            @Nullable String prefix,
            @Nullable String marker,
            @Nullable Integer pageSize) {}

    public record QueuePage(
            List<QueueJson> queues, @Nullable String nextMarker) {}

    @Funq
    public Uni<QueueJson> createQueue(Attributes request) {
        return calls.run(
                new CreateQueue(new QueueName(request.queue()), request.changes()),
                creation -> QueueJson.of(creation.queue(), null));
    }

    @Funq
    public Uni<QueueJson> updateQueue(Attributes request) {
        return calls.run(
                new SetQueueAttributes(new QueueName(request.queue()), request.changes()),
                queue -> QueueJson.of(queue, null));
    }

    @Funq
    public Uni<QueueJson> getQueue(Named request) {
        return calls.run(new GetQueueAttributes(new QueueName(request.queue())), QueueJson::of);
    }

    @Funq
    public Uni<QueuePage> listQueues(Listing request) {
        return calls.run(
                new ListQueues(Paging.of(request.prefix(), request.marker(), request.pageSize()), true),
                page -> new QueuePage(page.entries().stream().map(QueueJson::of).toList(), page.nextMarker()));
    }

    @Funq
    public Uni<Empty> deleteQueue(Named request) {
        return calls.run(new DeleteQueue(new QueueName(request.queue())), done -> new Empty());
    }
}
