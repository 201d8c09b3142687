package io.esclusa.store;

import io.esclusa.db.Datastore;
import io.esclusa.db.GroupCommit;
import io.esclusa.loop.Loop;
import io.esclusa.message.Outgoing;
import io.esclusa.message.SendOutcome;
import io.esclusa.queue.Queue;
import io.esclusa.queue.QueueCache;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.StaleQueue;
import io.esclusa.wake.Wakeups;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores messages. Concurrent sends share bundles and a commit, and each is answered only after that commit. */
public final class Sending {
    /** A larger group saves few commits, and falls out of the processor's cache here and in the database. */
    private static final int MAX_GROUP_BYTES = 512 << 10;

    /** What a message weighs beside its content, which bounds the number of small ones in a group. */
    private static final int MESSAGE_OVERHEAD_BYTES = 128;

    private final Datastore datastore;
    private final QueueCache queues;
    private final ReceiptHandles handles;
    private final Wakeups wakeups;
    private final GroupCommit<Request, Placement> commits;

    private final MessageIds messageIds = new MessageIds();

    private record Request(Queue queue, List<Outgoing> messages, List<byte[]> ids) {
        int weight() {
            int bytes = 0;
            for (Outgoing message : messages) {
                bytes += message.content().length() + MESSAGE_OVERHEAD_BYTES;
            }
            return bytes;
        }
    }

    private record Placement(Shipment shipment, List<Shipment.Place> places) {}

    public Sending(Loop loop, Datastore datastore, QueueCache queues, ReceiptHandles handles, Wakeups wakeups) {
        this.datastore = datastore;
        this.queues = queues;
        this.handles = handles;
        this.wakeups = wakeups;
        commits = new GroupCommit<>(loop, MAX_GROUP_BYTES, Request::weight, this::store);
    }

    /** Stores, all in one commit, those of the messages that the queue has room for. */
    public Future<List<SendOutcome>> send(long accountId, QueueName name, List<Outgoing> messages) {
        return queues.use(accountId, name, (queue, fresh) -> {
            List<Outgoing> fitting = new ArrayList<>(messages.size());
            List<byte[]> ids = new ArrayList<>(messages.size());
            for (Outgoing message : messages) {
                if (fits(queue, message)) {
                    fitting.add(message);
                    ids.add(messageIds.next());
                } else if (!fresh) {
                    return Future.failedFuture(new StaleQueue());
                }
            }
            Request request = new Request(queue, fitting, ids);
            return commits.submit(request).map(placement -> outcomes(messages, request, placement));
        });
    }

    private Future<List<Placement>> store(List<Request> requests) {
        ByQueue<Shipment> shipments = new ByQueue<>(Shipment::new);
        List<Placement> placements = new ArrayList<>(requests.size());
        for (Request request : requests) {
            Shipment shipment = shipments.of(request.queue());
            List<Shipment.Place> places = new ArrayList<>(request.messages().size());
            for (int i = 0; i < request.messages().size(); i++) {
                places.add(shipment.add(request.ids().get(i), request.messages().get(i)));
            }
            placements.add(new Placement(shipment, places));
        }
        return shipments
                .run(datastore, Shipment.SEND, Shipment::arguments, Shipment::takeResult)
                .map(placements);
    }

    private List<SendOutcome> outcomes(List<Outgoing> messages, Request request, Placement placement) {
        if (!placement.shipment().stored()) {
            throw new StaleQueue();
        }
        Queue queue = request.queue();
        wakeups.announce(queue.id());
        List<SendOutcome> outcomes = new ArrayList<>(messages.size());
        int next = 0;
        for (Outgoing message : messages) {
            if (fits(queue, message)) {
                String id = MessageIds.text(request.ids().get(next));
                String handle = handleIfDelayed(queue, placement.places().get(next++));
                outcomes.add(new SendOutcome.Sent(id, message.bodyMd5(), handle));
            } else {
                outcomes.add(new SendOutcome.Rejected(
                        Outgoing.bodySize(queue.attributes().maximumMessageSize())
                                .refusal(message.bodyBytes())));
            }
        }
        return outcomes;
    }

    private @Nullable String handleIfDelayed(Queue queue, Shipment.Place place) {
        return place.bundle().key().delaySeconds() == 0
                ? null
                : handles.write(queue, new Receipt(place.bundle().payloadId(), place.slot(), 0, 0));
    }

    private static boolean fits(Queue queue, Outgoing message) {
        return message.bodyBytes() <= queue.attributes().maximumMessageSize();
    }
}
