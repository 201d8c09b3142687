package io.esclusa.blackbox.faults;

import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import java.util.List;

/** The message calls as JSON. */
record FunctionsApi(FunctionsClient client) implements Api {
    private record Body(String body) {}

    private record BatchSend(String queue, List<Body> messages) {}

    private record BatchDelete(String queue, List<String> receiptHandles) {}

    private record Received(List<Lease> messages) {}

    private record Deleted(List<Lease> failed) {}

    @Override
    public Request send(List<String> bodies) {
        return bodies.size() == 1
                ? client.request("send", new FunctionsClient.Send(QUEUE, bodies.get(0)))
                : client.request(
                        "batchSend",
                        new BatchSend(QUEUE, bodies.stream().map(Body::new).toList()));
    }

    @Override
    public Request receive(int maxMessages) {
        return maxMessages == 1
                ? client.request("receive", Json.of("{'queue':'%s','waitSeconds':%s}", QUEUE, WAIT_SECONDS))
                : client.request(
                        "batchReceive",
                        Json.of("{'queue':'%s','waitSeconds':%s,'maxMessages':%s}", QUEUE, WAIT_SECONDS, maxMessages));
    }

    @Override
    public Request delete(List<String> handles) {
        return handles.size() == 1
                ? client.request("delete", Json.of("{'queue':'%s','receiptHandle':'%s'}", QUEUE, handles.get(0)))
                : client.request("batchDelete", new BatchDelete(QUEUE, handles));
    }

    @Override
    public Request changeVisibility(String handle, int seconds) {
        return client.request(
                "changeVisibility",
                Json.of("{'queue':'%s','receiptHandle':'%s','visibilityTimeout':%s}", QUEUE, handle, seconds));
    }

    @Override
    public List<Lease> received(Reply reply) {
        return reply.as(Received.class).messages();
    }

    @Override
    public List<String> notDeleted(Reply reply) {
        return reply.as(Deleted.class).failed().stream()
                .map(Lease::receiptHandle)
                .toList();
    }

    @Override
    public Lease changed(Reply reply) {
        return reply.as(Lease.class);
    }
}
