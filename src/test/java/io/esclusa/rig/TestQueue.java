package io.esclusa.rig;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.BatchDeleteMessage;
import io.esclusa.command.BatchSendMessage;
import io.esclusa.command.ChangeMessageVisibility;
import io.esclusa.command.DeleteMessage;
import io.esclusa.command.GetQueueAttributes;
import io.esclusa.command.PeekMessages;
import io.esclusa.command.ReceiveMessages;
import io.esclusa.command.SendMessage;
import io.esclusa.command.SetQueueAttributes;
import io.esclusa.message.Batches;
import io.esclusa.message.Delivery;
import io.esclusa.message.Draft;
import io.esclusa.message.FailedDelete;
import io.esclusa.message.Lease;
import io.esclusa.message.Message;
import io.esclusa.message.SendOutcome;
import io.esclusa.queue.MessageCounts;
import io.esclusa.queue.QueueName;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One queue, as one client uses it. */
public record TestQueue(Client client, QueueName name) {

    public TestQueue on(Instance other) {
        return new TestQueue(client.on(other), name);
    }

    public static Draft draft(String body, int delaySeconds, int priority) {
        return new Draft(body, delaySeconds, priority, List.of(), List.of(), null);
    }

    public static List<String> bodies(List<Delivery> deliveries) {
        return deliveries.stream().map(delivery -> delivery.message().body()).toList();
    }

    public static List<String> handles(List<Delivery> deliveries) {
        return deliveries.stream()
                .map(delivery -> delivery.lease().receiptHandle())
                .toList();
    }

    public SendOutcome.Sent send(String body) {
        return send(Draft.of(body));
    }

    public SendOutcome.Sent send(Draft draft) {
        return client.call(new SendMessage(name, draft));
    }

    /** Sends the bodies "0", "1" and so on, in batches that are all under way at once. */
    public void fill(int count) {
        List<Future<List<SendOutcome>>> batches = new ArrayList<>();
        for (int first = 0; first < count; first += Batches.MAX_SIZE) {
            List<Draft> drafts = IntStream.range(first, Math.min(count, first + Batches.MAX_SIZE))
                    .mapToObj(number -> Draft.of(Integer.toString(number)))
                    .toList();
            batches.add(client.start(new BatchSendMessage(name, drafts)));
        }
        batches.forEach(Futures::await);
    }

    public List<Delivery> receive(int max) {
        return client.call(new ReceiveMessages(name, max, 0, null));
    }

    public Delivery receiveOne() {
        List<Delivery> deliveries = receive(1);
        assertThat(deliveries).hasSize(1);
        return deliveries.get(0);
    }

    public Future<List<Delivery>> poll(int waitSeconds) {
        return client.start(new ReceiveMessages(name, null, waitSeconds, null));
    }

    public List<Message> peek(int max) {
        return client.call(new PeekMessages(name, max));
    }

    public void delete(Delivery delivery) {
        delete(delivery.lease().receiptHandle());
    }

    public void delete(String receiptHandle) {
        client.call(new DeleteMessage(name, receiptHandle));
    }

    public List<FailedDelete> deleteAll(List<Delivery> deliveries) {
        return client.call(new BatchDeleteMessage(name, handles(deliveries)));
    }

    public Lease changeVisibility(String receiptHandle, int seconds) {
        return client.call(new ChangeMessageVisibility(name, receiptHandle, seconds));
    }

    public void change(Attributes attributes) {
        client.call(new SetQueueAttributes(name, attributes.changes()));
    }

    public MessageCounts counts() {
        return client.call(new GetQueueAttributes(name)).counts();
    }
}
