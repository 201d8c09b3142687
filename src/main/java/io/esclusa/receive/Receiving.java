package io.esclusa.receive;

import io.esclusa.call.Call;
import io.esclusa.db.Datastore;
import io.esclusa.db.Datastores;
import io.esclusa.db.Statement;
import io.esclusa.loop.Loop;
import io.esclusa.message.Delivery;
import io.esclusa.message.Message;
import io.esclusa.message.Recipient;
import io.esclusa.queue.Queue;
import io.esclusa.queue.QueueCache;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.StaleQueue;
import io.esclusa.store.Stored;
import io.esclusa.wake.Wakeups;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Receives and peeks at messages, and keeps long polls waiting until their queue is woken. */
public final class Receiving implements Wakeups.Subscriber {
    private static final Statement PEEK = Statement.function("peek", 4);

    /** Of a call's time, this much is kept for the answer and any hold. */
    private static final long ANSWER_MILLIS = 500;

    private final Loop loop;
    private final Datastore peeks;
    private final QueueCache queues;
    private final Floors floors;
    private final WaitingRoom.Shared shared;
    private final Map<Long, WaitingRoom> rooms = new HashMap<>();

    public Receiving(
            Loop loop,
            Datastores datastores,
            QueueCache queues,
            HandOver handOver,
            Wakeups wakeups,
            PollSettings settings) {
        this.loop = loop;
        this.peeks = datastores.side();
        this.queues = queues;
        floors = new Floors(loop);
        shared = new WaitingRoom.Shared(
                loop,
                new Leasing(
                        loop,
                        datastores.hot(),
                        floors,
                        settings.intervalMillis(),
                        handOver.guard().maxConsumersPerQueue()),
                handOver,
                new Seats(settings.maxWaiting()),
                wakeups,
                settings.intervalMillis());
    }

    public Future<List<Delivery>> receive(
            Call call, QueueName name, Recipient recipient, int wanted, @Nullable Integer waitSeconds) {
        long startMillis = loop.millis();
        return queues.use(call.caller().accountId(), name, (queue, fresh) -> {
            long waitMillis = 1000L
                    * Objects.requireNonNullElse(waitSeconds, queue.attributes().pollingWaitSeconds());
            long untilMillis = Math.min(startMillis + waitMillis, call.deadlineMillis() - ANSWER_MILLIS);
            Poll poll = new Poll(call, recipient, wanted, untilMillis);
            roomOf(queue).enter(poll, queue);
            return poll.result.future();
        });
    }

    public Future<List<Message>> peek(long accountId, QueueName name, int wanted) {
        return queues.use(
                accountId,
                name,
                (queue, fresh) -> peeks.run(PEEK, Tuple.of(queue.id(), queue.version(), wanted, floors.of(queue.id())))
                        .map(rows -> {
                            if (rows.size() == 0) {
                                throw new StaleQueue();
                            }
                            List<Stored> found = new ArrayList<>();
                            for (Row row : rows) {
                                if (row.getBuffer("data") != null) {
                                    Stored.readPart(queue, row, found);
                                }
                            }
                            return found.stream().map(Stored::message).toList();
                        }));
    }

    @Override
    public void wake(long queueId) {
        WaitingRoom room = rooms.get(queueId);
        if (room != null) {
            room.look();
        }
    }

    @Override
    public void wakeAll() {
        rooms.values().forEach(WaitingRoom::look);
    }

    public int waitingPolls() {
        return shared.seats().taken();
    }

    /** Answers every waiting poll now, and lets no later one wait. */
    public void drain() {
        shared.seats().close();
        List.copyOf(rooms.values()).forEach(WaitingRoom::dismissParked);
    }

    private WaitingRoom roomOf(Queue queue) {
        return rooms.computeIfAbsent(queue.id(), id -> new WaitingRoom(shared, queue, () -> rooms.remove(id)));
    }
}
