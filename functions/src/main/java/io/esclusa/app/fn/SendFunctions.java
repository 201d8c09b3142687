package io.esclusa.app.fn;

import io.esclusa.app.http.Required;
import io.esclusa.command.BatchSendMessage;
import io.esclusa.command.SendMessage;
import io.esclusa.error.ApiException;
import io.esclusa.message.Draft;
import io.esclusa.message.SendOutcome;
import io.esclusa.queue.QueueName;
import io.quarkus.funqy.Funq;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that send messages. */
@Singleton
public class SendFunctions {
    private final Calls calls;

    SendFunctions(Calls calls) {
        this.calls = calls;
    }

    public record Send(
            @Required String queue,
            @Required String body,
            @Nullable Integer delaySeconds,
            @Nullable Integer priority,
            @Nullable PropertiesJson properties,
            @Nullable PropertiesJson systemProperties,
            @Nullable String messageGroupId) {

        Draft draft() {
            return new Entry(body, delaySeconds, priority, properties, systemProperties, messageGroupId).draft();
        }
    }

    public record BatchSend(
            @Required String queue, @Required List<Entry> messages) {}

    public record Entry(
            @Required String body,
            @Nullable Integer delaySeconds,
            @Nullable Integer priority,
            @Nullable PropertiesJson properties,
            @Nullable PropertiesJson systemProperties,
            @Nullable String messageGroupId) {

        Draft draft() {
            return new Draft(
                    body,
                    delaySeconds,
                    priority,
                    PropertiesJson.entriesOf(properties),
                    PropertiesJson.entriesOf(systemProperties),
                    messageGroupId);
        }
    }

    /** The first two or three fields of a message that was stored, or the last two of one that was not. */
    public record Result(
            @Nullable String messageId,
            @Nullable String bodyMd5,
            @Nullable String receiptHandle,
            @Nullable String code,
            @Nullable String message) {

        static Result of(SendOutcome outcome) {
            if (outcome instanceof SendOutcome.Sent sent) {
                return new Result(sent.messageId(), sent.bodyMd5(), sent.receiptHandle(), null, null);
            }
            ApiException error = ((SendOutcome.Rejected) outcome).error();
            return new Result(null, null, null, error.code().wireName(), error.getMessage());
        }
    }

    public record Results(List<Result> results) {}

    @Funq
    public Uni<Result> send(Send request) {
        return calls.run(new SendMessage(new QueueName(request.queue()), request.draft()), Result::of);
    }

    @Funq
    public Uni<Results> batchSend(BatchSend request) {
        List<Draft> drafts = request.messages().stream().map(Entry::draft).toList();
        return calls.run(
                new BatchSendMessage(new QueueName(request.queue()), drafts),
                outcomes -> new Results(outcomes.stream().map(Result::of).toList()));
    }
}
