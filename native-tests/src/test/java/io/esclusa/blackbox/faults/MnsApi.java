package io.esclusa.blackbox.faults;

import static io.esclusa.blackbox.client.Xml.tag;

import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.client.Xml;
import java.util.List;
import java.util.stream.Stream;

/** The message calls as signed XML. */
record MnsApi(MnsClient client) implements Api {
    private static final String MESSAGES = MnsClient.messagesOf(QUEUE);

    @Override
    public Request send(List<String> bodies) {
        return bodies.size() == 1
                ? client.sendRequest(QUEUE, bodies.get(0))
                : signed(
                        "POST",
                        "",
                        tag("Messages", bodies.stream().map(MnsClient::message).toArray()));
    }

    @Override
    public Request receive(int maxMessages) {
        return signed(
                "GET", "?waitseconds=" + WAIT_SECONDS + (maxMessages == 1 ? "" : "&numOfMessages=" + maxMessages), "");
    }

    @Override
    public Request delete(List<String> handles) {
        Stream<String> elements = handles.stream().map(handle -> tag("ReceiptHandle", handle));
        return handles.size() == 1
                ? signed("DELETE", "?ReceiptHandle=" + handles.get(0), "")
                : signed("DELETE", "", tag("ReceiptHandles", elements.toArray()));
    }

    @Override
    public Request changeVisibility(String handle, int seconds) {
        return signed("PUT", "?ReceiptHandle=" + handle + "&VisibilityTimeout=" + seconds, "");
    }

    @Override
    public List<Lease> received(Reply reply) {
        if (reply.status() == 404) {
            return List.of();
        }
        Xml root = reply.xml();
        return (root.name().equals("Message") ? List.of(root) : root.all("Message"))
                .stream()
                        .map(message ->
                                lease(message.text("MessageBody"), (int) message.number("DequeueCount"), message))
                        .toList();
    }

    @Override
    public List<String> notDeleted(Reply reply) {
        return reply.status() == 204
                ? List.of()
                : reply.xml().all("Error").stream()
                        .map(error -> error.text("ReceiptHandle"))
                        .toList();
    }

    @Override
    public Lease changed(Reply reply) {
        return lease("", 0, reply.xml());
    }

    private static Lease lease(String body, int dequeueCount, Xml element) {
        return new Lease(body, dequeueCount, element.text("ReceiptHandle"), element.number("NextVisibleTime"));
    }

    private Request signed(String method, String query, String body) {
        return client.signed(Request.of(method, MESSAGES + query, body));
    }
}
