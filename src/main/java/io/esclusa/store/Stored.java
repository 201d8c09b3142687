package io.esclusa.store;

import io.esclusa.message.Content;
import io.esclusa.message.Message;
import io.esclusa.message.Property;
import io.esclusa.queue.Queue;
import io.vertx.core.buffer.impl.BufferImpl;
import io.vertx.sqlclient.Row;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A message as it was read from a queue, and the receipt that names it there. */
public record Stored(Message message, Receipt receipt) {
    /** The low bits of a payload id are a serial number; the rest is the send time. */
    private static final int SERIAL_BITS = 20;

    /** Reads a part from the first columns of the SQL functions {@code receive} and {@code peek}. */
    public static void readPart(Queue queue, Row row, List<Stored> into) {
        readPart(queue.accountId(), row, into);
    }

    public static void readPart(long accountId, Row row, List<Stored> into) {
        long payloadId = row.getLong(0);
        long mask = row.getLong(1);
        int priority = row.getInteger(2);
        int dequeueCount = row.getInteger(3);
        long enqueueTime = payloadId >> SERIAL_BITS;
        long firstDequeueTime = Objects.requireNonNullElse(row.getLong(4), enqueueTime);
        String deadFrom = row.getString(5);
        ByteBuffer slice = ((BufferImpl) row.getBuffer(6)).byteBuf().nioBuffer();
        for (int slot = Long.numberOfTrailingZeros(mask); slice.hasRemaining(); slot++) {
            int length = slice.getInt();
            int end = slice.position() + length;
            if ((mask >> slot & 1) != 0) {
                String id = Content.readHex(slice, Bundle.ID_BYTES);
                Content content = Content.read(slice);
                Message message = new Message(
                        id,
                        content.bodyMd5(),
                        content.body(),
                        enqueueTime,
                        firstDequeueTime,
                        dequeueCount,
                        priority,
                        content.userProperties(),
                        deadFrom == null
                                ? content.systemProperties()
                                : asDeadLetter(content.systemProperties(), accountId, deadFrom, id));
                into.add(new Stored(message, new Receipt(payloadId, slot, dequeueCount, 0)));
            }
            slice.position(end);
        }
    }

    private static List<Property> asDeadLetter(List<Property> sent, long accountId, String source, String messageId) {
        // A subscription is named by its path, and a queue's name has no slash.
        boolean ofTopic = source.contains("/");
        return Stream.concat(
                        sent.stream()
                                .filter(property -> !property.name().startsWith("DLQ")
                                        && !property.name().equals(Property.TAG)),
                        Stream.of(
                                text("DLQMessageType", ofTopic ? "TOPIC" : "QUEUE"),
                                text(
                                        "DLQSourceArn",
                                        "acs:mns:esclusa:" + accountId + (ofTopic ? ":" : ":queues/") + source),
                                text("DLQOriginMessageId", messageId)))
                .toList();
    }

    private static Property text(String name, String value) {
        return new Property(name, value, Property.Type.STRING);
    }
}
