package io.esclusa.receive;

import io.esclusa.consumption.ConsumerGuard;
import io.esclusa.message.Delivery;
import io.esclusa.message.Lease;
import io.esclusa.queue.Queue;
import io.esclusa.store.ReceiptHandles;
import io.esclusa.store.Stored;
import io.esclusa.store.Visibility;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Gives the messages that a look leased to the polls that asked for them. */
public record HandOver(ReceiptHandles handles, Visibility visibility, ConsumerGuard guard) {

    /** Calls {@code answer} for each poll that gets something. */
    void distribute(Look look, long leasedAt, BiConsumer<Poll, List<Delivery>> answer) {
        Queue queue = look.queue();
        long nextVisibleTime = leasedAt + queue.attributes().visibilityTimeout() * 1000L;
        for (Look.Ask ask : look.asks()) {
            int next = 0;
            for (Poll poll : ask.polls) {
                int end = Math.min(next + poll.wanted, ask.messages.size());
                if (end == next || poll.call.hangup().happened()) {
                    continue;
                }
                List<Delivery> deliveries = new ArrayList<>(end - next);
                for (; next < end; next++) {
                    Stored stored = ask.messages.get(next);
                    deliveries.add(new Delivery(
                            stored.message(), new Lease(handles.write(queue, stored.receipt()), nextVisibleTime)));
                }
                answer.accept(poll, deliveries);
            }
            if (ask.countedAs != null) {
                report(queue, ask.countedAs, leasedAt, ask.messages.subList(0, next));
            }
            // Their clients hung up. If undoing fails, they come back when their visibility timeout ends.
            ask.messages
                    .subList(next, ask.messages.size())
                    .forEach(unclaimed -> visibility.undoDelivery(queue, unclaimed.receipt()));
        }
    }

    private void report(Queue queue, String label, long leasedAt, List<Stored> delivered) {
        for (int start = 0, end = 0; start < delivered.size(); start = end) {
            int dequeueCount = delivered.get(start).receipt().dequeueCount();
            while (end < delivered.size() && delivered.get(end).receipt().dequeueCount() == dequeueCount) {
                end++;
            }
            guard.delivered(new ConsumerGuard.Deliveries(queue.id(), label, leasedAt, dequeueCount, end - start));
        }
    }
}
