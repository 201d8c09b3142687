package io.esclusa.store;

import io.esclusa.db.Statement;
import io.esclusa.message.Outgoing;
import io.esclusa.queue.Queue;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The bundles that one transaction stores in one queue. */
final class Shipment {
    static final Statement SEND = Statement.function("send", 7);

    private final Queue queue;
    private final List<Bundle> bundles = new ArrayList<>();
    private final Map<Bundle.Key, Bundle> open = new HashMap<>();
    private boolean stored;

    /** Where a message was put. */
    record Place(Bundle bundle, int slot) {}

    Shipment(Queue queue) {
        this.queue = queue;
    }

    Place add(byte[] id, Outgoing message) {
        int delaySeconds = Objects.requireNonNullElse(
                message.delaySeconds(), queue.attributes().delaySeconds());
        Bundle.Key key = new Bundle.Key(message.priority(), delaySeconds);
        Bundle bundle = open.get(key);
        if (bundle == null || !bundle.hasRoomFor(message)) {
            bundle = new Bundle(key);
            open.put(key, bundle);
            bundles.add(bundle);
        }
        return new Place(bundle, bundle.add(id, message));
    }

    Tuple arguments() {
        int count = bundles.size();
        Integer[] priorities = new Integer[count];
        Integer[] delays = new Integer[count];
        Integer[] sizes = new Integer[count];
        Buffer[] data = new Buffer[count];
        List<Integer> starts = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Bundle bundle = bundles.get(i);
            priorities[i] = bundle.key().priority();
            delays[i] = bundle.key().delaySeconds();
            sizes[i] = bundle.size();
            data[i] = bundle.data();
            starts.addAll(bundle.starts());
        }
        return Tuple.of(queue.id(), queue.version(), priorities, delays, sizes, starts.toArray(Integer[]::new), data);
    }

    void takeResult(RowSet<Row> rows) {
        Long[] payloadIds = rows.iterator().next().getArrayOfLongs(0);
        stored = payloadIds != null;
        for (int i = 0; stored && i < bundles.size(); i++) {
            bundles.get(i).storedAs(payloadIds[i]);
        }
    }

    /** False if the queue had changed, and nothing was stored. */
    boolean stored() {
        return stored;
    }
}
