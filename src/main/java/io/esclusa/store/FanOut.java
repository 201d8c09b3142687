package io.esclusa.store;

import io.esclusa.db.Statement;
import io.esclusa.message.Outgoing;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The bundles that one transaction stores for the subscriptions of one topic. */
public final class FanOut {
    public static final Statement PUBLISH = Statement.function("publish", 6);

    /** The SQL function sets the priority, and takes the delay from each queue. */
    private static final Bundle.Key ANY = new Bundle.Key(0, 0);

    private final long topicId;
    private final int topicVersion;
    private final List<Bundle> bundles = new ArrayList<>();
    private final List<Long> subscriptions = new ArrayList<>();
    private final Map<Long, Bundle> open = new HashMap<>();

    public FanOut(long topicId, int topicVersion) {
        this.topicId = topicId;
        this.topicVersion = topicVersion;
    }

    public void add(long subscriptionId, byte[] id, Outgoing message) {
        Bundle bundle = open.get(subscriptionId);
        if (bundle == null || !bundle.hasRoomFor(message)) {
            bundle = new Bundle(ANY);
            open.put(subscriptionId, bundle);
            bundles.add(bundle);
            subscriptions.add(subscriptionId);
        }
        bundle.add(id, message);
    }

    public Tuple arguments() {
        return Tuple.of(
                topicId,
                topicVersion,
                subscriptions.toArray(Long[]::new),
                bundles.stream().map(Bundle::size).toArray(Integer[]::new),
                bundles.stream().flatMap(bundle -> bundle.starts().stream()).toArray(Integer[]::new),
                bundles.stream().map(Bundle::data).toArray(Buffer[]::new));
    }
}
