package io.esclusa.receive;

import io.esclusa.message.Delivery;
import io.esclusa.message.Lease;
import io.esclusa.queue.Queue;
import io.esclusa.store.ReceiptHandles;
import io.esclusa.store.Stored;
import io.esclusa.store.Visibility;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;

/** Gives the messages that a look leased to the polls that asked for them. */
record HandOver(ReceiptHandles handles, Visibility visibility) {

    /** Calls {@code answer} for each poll that gets something. */
    void distribute(Look look, long leasedAt, BiConsumer<Poll, List<Delivery>> answer) {
        Queue queue = look.queue();
        long nextVisibleTime = leasedAt + queue.attributes().visibilityTimeout() * 1000L;
        for (Look.Ask ask : look.asks()) {
            Iterator<Stored> messages = ask.messages.iterator();
            for (Poll poll : ask.polls) {
                if (!messages.hasNext() || poll.call.hangup().happened()) {
                    continue;
                }
                List<Delivery> deliveries = new ArrayList<>(poll.wanted);
                while (deliveries.size() < poll.wanted && messages.hasNext()) {
                    Stored next = messages.next();
                    deliveries.add(new Delivery(
                            next.message(), new Lease(handles.write(queue, next.receipt()), nextVisibleTime)));
                }
                answer.accept(poll, deliveries);
            }
            // Their clients hung up. If undoing fails, they come back when their visibility timeout ends.
            messages.forEachRemaining(unclaimed -> visibility.undoDelivery(queue, unclaimed.receipt()));
        }
    }
}
