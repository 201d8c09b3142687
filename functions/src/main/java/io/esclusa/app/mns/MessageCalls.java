package io.esclusa.app.mns;

import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Query;
import io.esclusa.app.http.Refusals;
import io.esclusa.app.http.Reply;
import io.esclusa.app.mns.xml.Element;
import io.esclusa.app.mns.xml.XmlReader;
import io.esclusa.command.BatchDeleteMessage;
import io.esclusa.command.BatchSendMessage;
import io.esclusa.command.ChangeMessageVisibility;
import io.esclusa.command.DeleteMessage;
import io.esclusa.command.PeekMessages;
import io.esclusa.command.ReceiveMessages;
import io.esclusa.command.SendMessage;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Batches;
import io.esclusa.queue.QueueName;
import io.vertx.core.http.HttpHeaders;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls on {@code /queues/{name}/messages}. They are nearly all of the traffic, so no framework stands here. */
final class MessageCalls {
    private static final String PREFIX = "/queues/";
    private static final String SUFFIX = "/messages";
    private static final CharSequence CONSUMER_ID = HttpHeaders.createOptimized("x-mns-consumer-id");

    private final XmlReader xml;

    MessageCalls(XmlReader xml) {
        this.xml = xml;
    }

    /** The queue whose messages the path stands for, or null if it is another kind of path. */
    static @Nullable QueueName queueOf(String path) {
        int nameEnd = path.indexOf('/', PREFIX.length());
        boolean matches = path.startsWith(PREFIX)
                && path.startsWith(SUFFIX, nameEnd)
                && path.length() == nameEnd + SUFFIX.length() + (path.endsWith("/") ? 1 : 0);
        return matches ? new QueueName(path.substring(PREFIX.length(), nameEnd)) : null;
    }

    void serve(Exchange exchange, QueueName queue) {
        switch (exchange.request().method().name()) {
            case "POST" -> send(exchange, queue);
            case "GET" -> receiveOrPeek(exchange, queue);
            case "DELETE" -> delete(exchange, queue);
            case "PUT" -> changeVisibility(exchange, queue);
            default -> throw Refusals.wrongMethod();
        }
    }

    private void send(Exchange exchange, QueueName queue) {
        Element root = xml.read(exchange.body());
        if (root.name().equals("Messages")) {
            exchange.answer(new BatchSendMessage(queue, MessageXml.drafts(root)), MessageReplies::batchSent);
        } else {
            exchange.answer(new SendMessage(queue, MessageXml.draft(root)), MessageReplies::sent);
        }
    }

    private static void receiveOrPeek(Exchange exchange, QueueName queue) {
        Query query = exchange.query();
        Integer batchSize = query.number("numOfMessages", Batches.WANTED);
        boolean batch = batchSize != null;
        if (query.flag("peekonly")) {
            exchange.answer(new PeekMessages(queue, batchSize), found -> MessageReplies.peeked(found, batch));
        } else {
            Integer waitSeconds = query.number("waitseconds", ReceiveMessages.WAIT_SECONDS);
            String consumerId = exchange.request().getHeader(CONSUMER_ID);
            exchange.answer(
                    new ReceiveMessages(queue, batchSize, waitSeconds, consumerId),
                    found -> MessageReplies.received(found, batch));
        }
    }

    private void delete(Exchange exchange, QueueName queue) {
        Query query = exchange.query();
        if (exchange.body().length == 0 || query.text("ReceiptHandle") != null) {
            exchange.answer(new DeleteMessage(queue, receiptHandle(query)), done -> Reply.noContent());
        } else {
            List<String> handles = MessageXml.receiptHandles(xml.read(exchange.body()));
            exchange.answer(new BatchDeleteMessage(queue, handles), MessageReplies::batchDeleted);
        }
    }

    private static void changeVisibility(Exchange exchange, QueueName queue) {
        Query query = exchange.query();
        String handle = receiptHandle(query);
        Integer timeout = query.number("VisibilityTimeout", ChangeMessageVisibility.VISIBILITY_TIMEOUT);
        if (timeout == null) {
            throw new ApiException(ErrorCode.MISSING_VISIBILITY_TIMEOUT, "The query needs a VisibilityTimeout.");
        }
        exchange.answer(new ChangeMessageVisibility(queue, handle, timeout), MessageReplies::visibilityChanged);
    }

    private static String receiptHandle(Query query) {
        String handle = query.text("ReceiptHandle");
        if (handle == null || handle.isEmpty()) {
            throw new ApiException(ErrorCode.MISSING_RECEIPT_HANDLE, "The query needs a ReceiptHandle.");
        }
        return handle;
    }
}
