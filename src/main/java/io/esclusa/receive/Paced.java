package io.esclusa.receive;

import io.esclusa.message.Recipient;
import io.esclusa.throttle.Overrun;
import io.esclusa.throttle.Policy;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The marked consumers in a waiting room that have had their ration, and when each can have more. */
final class Paced {
    /** Looking more often than this for a consumer that gets ten messages a second would be waste. */
    private static final long MIN_WAIT_MILLIS = 10;

    /** A mark may be lifted at any time. */
    private static final long MAX_WAIT_MILLIS = 1000;

    /** What a marked consumer is cut by, at least. The hold before its 429 grows with this. */
    private static final double OVERLOAD = 10;

    private final Map<Recipient, Wait> waits = new HashMap<>();

    private record Wait(long lookAtMillis, long dueMillis) {}

    void takeFrom(Look look, long databaseNow, long now) {
        for (Look.Ask ask : look.asks()) {
            if (ask.pacedUntil != null) {
                long inMillis = ask.pacedUntil - databaseNow;
                long lookAt = now + Math.min(Math.max(inMillis, MIN_WAIT_MILLIS), MAX_WAIT_MILLIS);
                waits.put(ask.polls.get(0).recipient, new Wait(lookAt, now + inMillis));
            }
        }
    }

    /** Forgets the waits that are over. A look calls this as it begins. */
    void expire(long now) {
        waits.values().removeIf(wait -> wait.lookAtMillis() <= now);
    }

    boolean holdsBack(Recipient recipient) {
        return waits.containsKey(recipient);
    }

    long millisToNextLook(long now) {
        return waits.values().stream()
                .mapToLong(wait -> wait.lookAtMillis() - now)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    /** The refusal for a poll that ends with nothing, if that is because of its mark. */
    @Nullable
    Overrun refusal(Recipient recipient, long now) {
        Wait wait = waits.get(recipient);
        return wait == null ? null : new Overrun(Policy.ABNORMAL_CONSUMPTION, OVERLOAD, wait.dueMillis() - now);
    }
}
