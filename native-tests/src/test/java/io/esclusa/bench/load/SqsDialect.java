package io.esclusa.bench.load;

import io.esclusa.blackbox.client.Json;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Amazon SQS's JSON protocol, unsigned, as ElasticMQ takes it. It has no priorities. */
public record SqsDialect(String queueUrl) implements Dialect {

    @Override
    public byte[] send(String body, int count, Shape.Kind kind) {
        String message = Json.of("'MessageBody':'%s','DelaySeconds':%s", body, kind.delaySeconds());
        return count == 1
                ? call("SendMessage", message)
                : call("SendMessageBatch", entries(Collections.nCopies(count, message)));
    }

    @Override
    public byte[] receive(int max) {
        return call("ReceiveMessage", "\"MaxNumberOfMessages\":" + max);
    }

    @Override
    public byte[] delete(List<String> handles) {
        List<String> fields = handles.stream()
                .map(handle -> "\"ReceiptHandle\":\"" + handle + "\"")
                .toList();
        return fields.size() == 1 ? call("DeleteMessage", fields.get(0)) : call("DeleteMessageBatch", entries(fields));
    }

    @Override
    public List<String> handles(String answer) {
        return Dialect.between(answer, "\"ReceiptHandle\":\"", '"');
    }

    private static String entries(List<String> fields) {
        return IntStream.range(0, fields.size())
                .mapToObj(i -> "{\"Id\":\"e" + i + "\"," + fields.get(i) + "}")
                .collect(Collectors.joining(",", "\"Entries\":[", "]"));
    }

    private byte[] call(String action, String fields) {
        String headers = "Content-Type: application/x-amz-json-1.0\r\nX-Amz-Target: AmazonSQS." + action + "\r\n";
        return Dialect.request("POST", "/", headers, "{\"QueueUrl\":\"" + queueUrl + "\"," + fields + "}");
    }
}
