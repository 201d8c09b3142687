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

/** The replies to the message calls. */
final class MessageReplies {
    /** SDKs look for a batch's failed entries only under an error status. */
    private static final int PARTLY_SENT = 500;

    private static final int PARTLY_DELETED = 404;

    private MessageReplies() {}

    static Reply sent(SendOutcome.Sent sent) {
        XmlWriter xml = new XmlWriter("Message");
        writeOutcome(xml, sent);
        return xml.text("ReceiptHandle", sent.receiptHandle()).reply(201);
    }

    static Reply batchSent(List<SendOutcome> outcomes) {
        boolean allSent = outcomes.stream().allMatch(SendOutcome.Sent.class::isInstance);
        return new XmlWriter("Messages")
                .each("Message", outcomes, MessageReplies::writeOutcome)
                .reply(allSent ? 201 : PARTLY_SENT);
    }

    static Reply received(List<Delivery> deliveries, boolean batch) {
        return found(deliveries, batch, (xml, found) -> MessageXml.write(xml, found.message(), found.lease()));
    }

    static Reply peeked(List<Message> messages, boolean batch) {
        return found(messages, batch, (xml, message) -> MessageXml.write(xml, message, null));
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

    private static <T> Reply found(List<T> messages, boolean batch, BiConsumer<XmlWriter, T> content) {
        if (messages.isEmpty()) {
            throw new ApiException(ErrorCode.MESSAGE_NOT_EXIST, "Message not exist.");
        }
        if (batch) {
            return new XmlWriter("Messages").each("Message", messages, content).reply(200);
        }
        XmlWriter xml = new XmlWriter("Message");
        content.accept(xml, messages.get(0));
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
