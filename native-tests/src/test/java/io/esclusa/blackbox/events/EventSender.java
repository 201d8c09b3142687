package io.esclusa.blackbox.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cloudevents.CloudEvent;
import io.cloudevents.core.message.MessageWriter;
import io.cloudevents.http.HttpMessageFactory;
import io.cloudevents.jackson.JsonFormat;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Instance;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** An event source: the CloudEvents SDK writes each request, and no {@code Authorization} header is added. */
enum EventSender {
    BINARY,
    STRUCTURED;

    Request request(String target, CloudEvent event) {
        Map<String, String> headers = new LinkedHashMap<>();
        Buffer body = Buffer.buffer();
        MessageWriter<?, Void> writer = HttpMessageFactory.createWriter(headers::put, bytes -> {
            if (bytes != null) {
                body.appendBytes(bytes);
            }
        });
        if (this == BINARY) {
            writer.writeBinary(event);
        } else {
            writer.writeStructured(event, new JsonFormat());
        }
        return new Request("POST", target, headers, body);
    }

    Reply post(Instance instance, String target, CloudEvent event) {
        return instance.endpoint().send(request(target, event));
    }

    static CloudEvent eventIn(Reply reply) {
        return eventIn(reply.headers(), reply.body());
    }

    static CloudEvent eventIn(MultiMap headers, String body) {
        return HttpMessageFactory.createReader(headers::forEach, body.getBytes(UTF_8))
                .toEvent();
    }

    static CloudEvent eventIn(String messageBody) {
        return new JsonFormat().deserialize(messageBody.getBytes(UTF_8));
    }
}
