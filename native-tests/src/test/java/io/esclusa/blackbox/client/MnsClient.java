package io.esclusa.blackbox.client;

import static io.esclusa.blackbox.client.Xml.tag;

import java.time.Instant;

/** The MNS API as raw signed requests, as one account. */
public record MnsClient(Endpoint endpoint, Account account) {
    /** How many messages a queue holds in each state. */
    public record Counts(long active, long inactive, long delayed) {
        public static final Counts NONE = new Counts(0, 0, 0);
    }

    public static String messagesOf(String queue) {
        return "/queues/" + queue + "/messages";
    }

    /** A {@code Message} element with this body, and further children as markup. */
    public static String message(String body, String... children) {
        return tag("Message", tag("MessageBody", Xml.escape(body)), String.join("", children));
    }

    /** Adds the usual headers where the request has none of its own, and signs it. It stays valid for 15 minutes. */
    public Request signed(Request request) {
        return MnsSigner.sign(
                request.withDefault("Date", MnsSigner.httpDate(Instant.now()))
                        .withDefault("Content-Type", "text/xml;charset=UTF-8")
                        .withDefault("x-mns-version", "2015-06-06"),
                account);
    }

    public Request sendRequest(String queue, String body, String... children) {
        return signed(Request.of("POST", messagesOf(queue), message(body, children)));
    }

    public Request receiveRequest(String queue, int waitSeconds) {
        return signed(Request.of("GET", messagesOf(queue) + "?waitseconds=" + waitSeconds));
    }

    public Reply call(Request request) {
        return endpoint.send(signed(request));
    }

    public Reply call(String method, String target) {
        return call(Request.of(method, target));
    }

    public Reply call(String method, String target, String body) {
        return call(Request.of(method, target, body));
    }

    /** Makes a new queue, with attributes as markup. */
    public Reply createQueue(String queue, String... attributes) {
        return call("PUT", "/queues/" + queue, tag("Queue", String.join("", attributes)))
                .expect(201);
    }

    public Xml attributes(String queue) {
        return call("GET", "/queues/" + queue).expect(200).xml();
    }

    public Counts counts(String queue) {
        Xml status = attributes(queue);
        return new Counts(
                status.number("ActiveMessages"), status.number("InactiveMessages"), status.number("DelayMessages"));
    }

    public Xml send(String queue, String body, String... children) {
        return endpoint.send(sendRequest(queue, body, children)).expect(201).xml();
    }

    public Reply receive(String queue, int waitSeconds) {
        return endpoint.send(receiveRequest(queue, waitSeconds));
    }

    /** Receives a message that is there, or soon will be. */
    public Xml take(String queue) {
        return receive(queue, 30).expect(200).xml();
    }

    public Reply delete(String queue, String receiptHandle) {
        return call("DELETE", messagesOf(queue) + "?ReceiptHandle=" + receiptHandle);
    }

    public Reply changeVisibility(String queue, String receiptHandle, int seconds) {
        return call("PUT", messagesOf(queue) + "?ReceiptHandle=" + receiptHandle + "&VisibilityTimeout=" + seconds);
    }
}
