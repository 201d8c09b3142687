package io.esclusa.bench.load;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Json;
import java.util.Collections;
import java.util.List;

/** The functions, called over plain HTTP or by CloudEvents in binary mode. */
public final class FunctionsDialect implements OwnDialect {
    private final String headers;
    private final String opening;
    private final boolean asEvents;

    public FunctionsDialect(Account account, String queue, boolean asEvents) {
        this.asEvents = asEvents;
        headers = "Content-Type: application/json\r\nAuthorization: " + account.basicAuthorization() + "\r\n";
        opening = "{\"queue\":\"" + queue + "\"";
    }

    @Override
    public byte[] send(String body, int count, Shape.Kind kind) {
        String message =
                Json.of("'body':'%s','delaySeconds':%s,'priority':%s", body, kind.delaySeconds(), kind.priority());
        return count == 1
                ? call("send", "," + message)
                : call(
                        "batchSend",
                        ",\"messages\":[" + String.join(",", Collections.nCopies(count, "{" + message + "}")) + "]");
    }

    @Override
    public byte[] receive(int max) {
        return max == 1 ? call("receive", "") : call("batchReceive", ",\"maxMessages\":" + max);
    }

    @Override
    public byte[] delete(List<String> handles) {
        return handles.size() == 1
                ? call("delete", ",\"receiptHandle\":\"" + handles.get(0) + "\"")
                : call("batchDelete", ",\"receiptHandles\":[\"" + String.join("\",\"", handles) + "\"]");
    }

    @Override
    public byte[] changeVisibility(String handle) {
        return call("changeVisibility", Json.of(",'receiptHandle':'%s','visibilityTimeout':300", handle));
    }

    @Override
    public byte[] other(Other call) {
        return request(call.function(), call.json());
    }

    @Override
    public List<String> handles(String answer) {
        return Dialect.between(answer, "\"receiptHandle\":\"", '"');
    }

    private byte[] call(String function, String fields) {
        return request(function, opening + fields + "}");
    }

    public byte[] request(String function, String json) {
        return asEvents
                ? Dialect.request(
                        "POST",
                        "/fn/",
                        headers + "ce-specversion: 1.0\r\nce-id: 1\r\nce-source: bench\r\nce-type: esclusa." + function
                                + "\r\n",
                        json)
                : Dialect.request("POST", "/fn/" + function, headers, json);
    }
}
