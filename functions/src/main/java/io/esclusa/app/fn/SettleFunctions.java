package io.esclusa.app.fn;

import io.esclusa.app.http.Empty;
import io.esclusa.app.http.Required;
import io.esclusa.command.BatchDeleteMessage;
import io.esclusa.command.ChangeMessageVisibility;
import io.esclusa.command.DeleteMessage;
import io.esclusa.error.ApiException;
import io.esclusa.message.FailedDelete;
import io.esclusa.message.Lease;
import io.esclusa.queue.QueueName;
import io.quarkus.funqy.Funq;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Function;

/** The functions that take a receipt. */
@Singleton
public class SettleFunctions {
    private final Calls calls;

    SettleFunctions(Calls calls) {
        this.calls = calls;
    }

    public record Delete(@Required String queue, @Required String receiptHandle) {}

    public record BatchDelete(
            @Required String queue, @Required List<String> receiptHandles) {}

    public record ChangeVisibility(
            @Required String queue,
            @Required String receiptHandle,
            @Required Integer visibilityTimeout) {}

    public record Failure(String receiptHandle, String code, String message) {
        static Failure of(FailedDelete failed) {
            ApiException error = failed.error();
            return new Failure(failed.receiptHandle(), error.code().wireName(), error.getMessage());
        }
    }

    public record Failures(List<Failure> failed) {}

    @Funq
    public Uni<Empty> delete(Delete request) {
        return calls.run(
                new DeleteMessage(new QueueName(request.queue()), request.receiptHandle()), done -> new Empty());
    }

    @Funq
    public Uni<Failures> batchDelete(BatchDelete request) {
        return calls.run(
                new BatchDeleteMessage(new QueueName(request.queue()), request.receiptHandles()),
                failed -> new Failures(failed.stream().map(Failure::of).toList()));
    }

    @Funq
    public Uni<Lease> changeVisibility(ChangeVisibility request) {
        QueueName queue = new QueueName(request.queue());
        return calls.run(
                new ChangeMessageVisibility(queue, request.receiptHandle(), request.visibilityTimeout()),
                Function.identity());
    }
}
