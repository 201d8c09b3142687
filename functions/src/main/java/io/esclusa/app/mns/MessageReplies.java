package io.esclusa.app.mns;

import io.esclusa.app.http.Reply;
import io.esclusa.app.mns.xml.XmlWriter;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Delivery;
import io.esclusa.message.FailedDelete;
import io.esclusa.message.Lease;
import io.esclusa.message.Message;
import io.esclusa.message.SendOutcome;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The replies to the message calls. */
final class MessageReplies {
    /** SDKs look for a batch's failed entries only under an error status. */
    private static final int PARTLY_SENT = 500;

    private static final int PARTLY_DELETED = 404;

    /** The usual size of an outcome's XML, and of a message's without its body. */
    private static final int OUTCOME_BYTES = 170;

    private static final int MESSAGE_BYTES = 490;

    private MessageReplies() {}

    static Reply sent(SendOutcome.Sent sent) {
        XmlWriter xml = new XmlWriter("Message");
        writeOutcome(xml, sent);
        return xml.text("ReceiptHandle", sent.receiptHandle()).reply(201);
    }

    static Reply batchSent(List<SendOutcome> outcomes) {
        boolean allSent = outcomes.stream().allMatch(SendOutcome.Sent.class::isInstance);
        return new XmlWriter("Messages", OUTCOME_BYTES * outcomes.size())
                .each("Message", outcomes, MessageReplies::writeOutcome)
                .reply(allSent ? 201 : PARTLY_SENT);
    }

    static Reply received(List<Delivery> deliveries, boolean batch) {
        return found(deliveries, batch, Delivery::message, Delivery::lease);
    }

    static Reply peeked(List<Message> messages, boolean batch) {
        return found(messages, batch, message -> message, message -> null);
    }

    static Reply batchDeleted(List<FailedDelete> failures) {
        if (failures.isEmpty()) {
            return Reply.noContent();
        }
        return new XmlWriter("Errors")
                .each(
                        "Error",
                        failures,
                        (xml, failure) ->
                                writeError(xml, failure.error()).text("ReceiptHandle", failure.receiptHandle()))
                .reply(PARTLY_DELETED);
    }

    static Reply visibilityChanged(Lease lease) {
        return new XmlWriter("ChangeVisibility")
                .text("ReceiptHandle", lease.receiptHandle())
                .number("NextVisibleTime", lease.nextVisibleTime())
                .reply(200);
    }

    private static <T> Reply found(
            List<T> entries, boolean batch, Function<T, Message> message, Function<T, @Nullable Lease> lease) {
        if (entries.isEmpty()) {
            throw new ApiException(ErrorCode.MESSAGE_NOT_EXIST, "Message not exist.");
        }
        int bytes = 0;
        for (T entry : entries) {
            bytes += MESSAGE_BYTES + message.apply(entry).body().length();
        }
        BiConsumer<XmlWriter, T> content =
                (xml, entry) -> MessageXml.write(xml, message.apply(entry), lease.apply(entry));
        if (batch) {
            return new XmlWriter("Messages", bytes)
                    .each("Message", entries, content)
                    .reply(200);
        }
        XmlWriter xml = new XmlWriter("Message", bytes);
        content.accept(xml, entries.get(0));
        return xml.reply(200);
    }

    /** Exactly two children either way: the Python SDK refuses a third, even a delayed message's receipt. */
    private static void writeOutcome(XmlWriter xml, SendOutcome outcome) {
        if (outcome instanceof SendOutcome.Sent sent) {
            xml.text("MessageId", sent.messageId()).text("MessageBodyMD5", sent.bodyMd5());
        } else if (outcome instanceof SendOutcome.Rejected rejected) {
            writeError(xml, rejected.error());
        }
    }

    private static XmlWriter writeError(XmlWriter xml, ApiException error) {
        return xml.text("ErrorCode", error.code().wireName()).text("ErrorMessage", error.getMessage());
    }
}
