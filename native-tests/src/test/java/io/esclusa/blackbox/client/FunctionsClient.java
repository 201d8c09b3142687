package io.esclusa.blackbox.client;

import java.util.List;
import java.util.Optional;

/** The functions, as one account. The typed methods fail the test unless the call succeeds. */
public record FunctionsClient(Endpoint endpoint, Account account) {
    /** A message as a receive or a peek shows it. */
    public record Message(
            String messageId,
            String body,
            String receiptHandle,
            int dequeueCount,
            int priority,
            long enqueueTime,
            long nextVisibleTime) {}

    /** The answer of a receive or a peek. */
    public record Messages(List<Message> messages) {}

    /** The answer of {@code send}. */
    public record Sent(String messageId) {}

    /** The request of {@code send}. */
    public record Send(String queue, String body) {}

    /** The request is a record, or JSON text. */
    public Reply call(String function, Object request) {
        return endpoint.rest("POST", "/fn/" + function, account.basicAuthorization(), Json.write(request));
    }

    /** The same call, for a {@link Link} or a {@link Load}. */
    public Request request(String function, Object request) {
        return Request.of("POST", "/fn/" + function, Json.write(request))
                .with("Authorization", account.basicAuthorization())
                .with("Content-Type", "application/json");
    }

    public void createQueue(String queue) {
        call("createQueue", Json.of("{'queue':'%s'}", queue)).expect(200);
    }

    /** Returns the message's id. */
    public String send(String queue, String body) {
        return call("send", new Send(queue, body)).expect(200).as(Sent.class).messageId();
    }

    public Optional<Message> receive(String queue, int waitSeconds) {
        return messages("receive", Json.of("{'queue':'%s','waitSeconds':%s}", queue, waitSeconds)).stream()
                .findFirst();
    }

    /** Receives a message that is there, or soon will be. */
    public Message take(String queue) {
        return receive(queue, 30).orElseThrow(() -> new AssertionError("No message came on " + queue));
    }

    public List<Message> batchReceive(String queue, int maxMessages) {
        return messages("batchReceive", Json.of("{'queue':'%s','maxMessages':%s}", queue, maxMessages));
    }

    public Reply delete(String queue, String receiptHandle) {
        return call("delete", Json.of("{'queue':'%s','receiptHandle':'%s'}", queue, receiptHandle));
    }

    public List<Message> messages(String function, Object request) {
        return call(function, request).expect(200).as(Messages.class).messages();
    }
}
