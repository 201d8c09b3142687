package io.esclusa.app.fn;

import io.esclusa.app.http.Required;
import io.esclusa.command.PeekMessages;
import io.esclusa.command.ReceiveMessages;
import io.esclusa.message.Delivery;
import io.esclusa.message.Message;
import io.esclusa.queue.QueueName;
import io.quarkus.funqy.Funq;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that receive messages, or look at them. */
@Singleton
public class ReceiveFunctions {
    private final Calls calls;

    ReceiveFunctions(Calls calls) {
        this.calls = calls;
    }

    public record Receive(
            @Required String queue,
            @Nullable Integer waitSeconds,
            @Nullable String consumerId) {}

    public record BatchReceive(
            @Required String queue,
            @Required Integer maxMessages,
            @Nullable Integer waitSeconds,
            @Nullable String consumerId) {}

    public record Peek(@Required String queue, @Nullable Integer maxMessages) {}

    public record Messages(List<MessageJson> messages) {
        static Messages received(List<Delivery> deliveries) {
            return new Messages(deliveries.stream()
                    .map(delivery -> MessageJson.of(delivery.message(), delivery.lease()))
                    .toList());
        }

        static Messages peeked(List<Message> found) {
            return new Messages(
                    found.stream().map(message -> MessageJson.of(message, null)).toList());
        }
    }

    @Funq
    public Uni<Messages> receive(Receive request) {
        QueueName queue = new QueueName(request.queue());
        return calls.run(
                new ReceiveMessages(queue, null, request.waitSeconds(), request.consumerId()), Messages::received);
    }

    @Funq
    public Uni<Messages> batchReceive(BatchReceive request) {
        QueueName queue = new QueueName(request.queue());
        return calls.run(
                new ReceiveMessages(queue, request.maxMessages(), request.waitSeconds(), request.consumerId()),
                Messages::received);
    }

    @Funq
    public Uni<Messages> peek(Peek request) {
        return calls.run(new PeekMessages(new QueueName(request.queue()), request.maxMessages()), Messages::peeked);
    }
}
