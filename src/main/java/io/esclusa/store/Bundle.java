package io.esclusa.store;

import io.esclusa.message.Outgoing;
import io.vertx.core.buffer.Buffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Messages of one queue, priority and delay that are stored as one payload row. A lone message is a bundle of one.
 *
 * <pre>
 * payload = (length:int32 id[16] content)*
 * </pre>
 *
 * The length covers the id and the {@link Content}, so a reader can step over messages that it was not given.
 */
final class Bundle {
    static final int ID_BYTES = 16;

    /** One for each bit of a mask, the sign apart. */
    private static final int MAX_MESSAGES = 63;

    /** Past this, the row is a small part of the cost, and the native executable maps each array by itself. */
    private static final int MAX_BYTES = 96 * 1024;

    private final Key key;
    private final List<Buffer> pieces = new ArrayList<>();
    private final List<Integer> starts = new ArrayList<>(List.of(0));
    private int bytes;
    private long payloadId;

    record Key(int priority, int delaySeconds) {}

    Bundle(Key key) {
        this.key = key;
    }

    boolean hasRoomFor(Outgoing message) {
        return size() < MAX_MESSAGES && bytes + message.content().length() <= MAX_BYTES;
    }

    /** Returns the message's slot. */
    int add(byte[] id, Outgoing message) {
        int length = ID_BYTES + message.content().length();
        pieces.add(Buffer.buffer(Integer.BYTES + ID_BYTES).appendInt(length).appendBytes(id));
        pieces.add(message.content());
        bytes += Integer.BYTES + length;
        starts.add(bytes);
        return size() - 1;
    }

    Key key() {
        return key;
    }

    int size() {
        return starts.size() - 1;
    }

    List<Integer> starts() {
        return starts;
    }

    Buffer data() {
        Buffer data = Buffer.buffer(bytes);
        pieces.forEach(data::appendBuffer);
        return data;
    }

    void storedAs(long id) {
        payloadId = id;
    }

    long payloadId() {
        return payloadId;
    }
}
