package io.esclusa.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.error.ApiException;
import io.esclusa.error.Range;
import io.esclusa.queue.QueueAttributes;
import io.vertx.core.buffer.Buffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message that is valid, as far as can be said without its queue, and encoded.
 *
 * @param content in the form of {@link Content}
 */
public record Outgoing(
        Buffer content,
        int bodyBytes,
        int priority,
        @Nullable Integer delaySeconds) {
    private static final int DEFAULT_PRIORITY = 8;

    public static Outgoing of(Draft draft) {
        if (draft.groupId() != null && !draft.groupId().isEmpty()) {
            throw ApiException.invalid("MessageGroupId asks for ordered (FIFO) delivery, which is not supported.");
        }
        int priority = draft.priority() == null || draft.priority() == 0 ? DEFAULT_PRIORITY : draft.priority();
        Draft.PRIORITY.check(priority);
        QueueAttributes.DELAY_SECONDS.checkIfGiven(draft.delaySeconds());
        XmlText.check("MessageBody", draft.body());
        byte[] body = draft.body().getBytes(UTF_8);
        bodySize(QueueAttributes.MAXIMUM_MESSAGE_SIZE.max()).check(body.length);
        PropertyRules.checkUser(draft.userProperties());
        PropertyRules.checkSystem(draft.systemProperties());
        return new Outgoing(
                Content.write(body, draft.userProperties(), draft.systemProperties()),
                body.length,
                priority,
                draft.delaySeconds());
    }

    /** A message that the server made from a valid one. It is not checked, and may be larger than a sender's. */
    public static Outgoing trusted(String body, List<Property> userProperties, List<Property> systemProperties) {
        byte[] bytes = body.getBytes(UTF_8);
        return new Outgoing(
                Content.write(bytes, userProperties, systemProperties), bytes.length, DEFAULT_PRIORITY, null);
    }

    public static Range bodySize(long maximumMessageSize) {
        return new Range("The size of MessageBody", 1, maximumMessageSize, "bytes (MaximumMessageSize)");
    }

    public String bodyMd5() {
        return Content.HEX.formatHex(content.getBytes(0, Content.MD5_BYTES));
    }
}
