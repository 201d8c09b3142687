package io.esclusa.receive;

import io.esclusa.call.Call;
import io.esclusa.loop.Loop;
import io.esclusa.message.Delivery;
import io.esclusa.message.Recipient;
import io.vertx.core.Promise;
import java.util.List;

/** One receive call that has not been answered yet. */
final class Poll {
    final Call call;
    final Recipient recipient;
    final int wanted;

    /** When it stops waiting, on the loop's clock. */
    final long untilMillis;

    final Promise<List<Delivery>> result = Promise.promise();
    Loop.Timer timeout = Loop.Timer.NONE;

    /** Whether a statement in flight is leasing messages for it. Then only that statement's end may answer it. */
    boolean beingServed;

    Poll(Call call, Recipient recipient, int wanted, long untilMillis) {
        this.call = call;
        this.recipient = recipient;
        this.wanted = wanted;
        this.untilMillis = untilMillis;
    }
}
