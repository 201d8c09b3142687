package io.esclusa.blackbox.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cloudevents.CloudEvent;
import io.cloudevents.core.builder.CloudEventBuilder;
import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.client.Xml;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Receiver;
import java.net.URI;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QueuedEventsIT extends WithTokens {
    private String target;

    @BeforeEach
    void makeTheToken() {
        target = "/events/" + QUEUE + "?token=" + queueToken("send");
    }

    @ParameterizedTest
    @EnumSource
    void anyEventComesOutOfEitherInterfaceAsItWentIn(EventSender sender) {
        for (CloudEvent event : samples()) {
            Reply reply = sender.post(b, target, event).expect(202);
            assertThat(reply.body()).isEmpty();
            assertThat(reply.headers().names()).noneMatch(name -> name.startsWith("ce-"));

            String peeked = functions
                    .messages("peek", Json.of("{'queue':'%s'}", QUEUE))
                    .get(0)
                    .body();
            Xml received = mns.take(QUEUE);
            assertThat(received.text("MessageBody")).isEqualTo(peeked);
            assertSame(EventSender.eventIn(peeked), event);
        }
    }

    @Test
    void aTriggerPushesADroppedEventAsTheSameEvent() {
        try (Receiver receiver = new Receiver();
                Cluster own = Cluster.start(1, Receiver::allowed)) {
            Account owner = own.newAccount();
            FunctionsClient client = own.a().functions(owner);
            client.createQueue(QUEUE);
            client.call("putTrigger", Json.of("{'trigger':'t','queue':'%s','url':'%s'}", QUEUE, receiver.url()))
                    .expect(200);
            int count = 0;
            for (CloudEvent event : samples()) {
                Request request = EventSender.BINARY.request("/events/" + QUEUE, event);
                own.a()
                        .endpoint()
                        .send(request.with("Authorization", owner.basicAuthorization()))
                        .expect(202);
                Receiver.Push push = receiver.awaitPushes(count + 1).get(count++);
                assertSame(EventSender.eventIn(push.headers(), push.body()), event);
            }
        }
    }

    @Test
    void aStructuredEventKeepsItsTextAndSoTheTypesOfItsExtensions() {
        String json =
                Json.of("{'specversion':'1.0', 'id':'1', 'source':'s', 'type':'t', 'n':7, 'b':true, 'data':1.10}");
        a.endpoint()
                .send(Request.of("POST", target, json)
                        .with("Content-Type", "application/cloudevents+json; charset=UTF-8"))
                .expect(202);
        assertThat(functions.take(QUEUE).body()).isEqualTo(json);
    }

    @Test
    void whatIsNoEventIsRefusedWithTheReason() {
        Request event = EventSender.BINARY.request(target, event("t").build());
        a.endpoint().send(Request.of("POST", target, "{}")).expectError(400, "InvalidArgument", "CloudEvent");
        a.endpoint().send(event.without("ce-source")).expectError(400, "InvalidArgument", "source");
        a.endpoint()
                .send(event.with("Content-Type", "application/cloudevents-batch+json"))
                .expectError(400, "InvalidArgument", "batches");
        EventSender.BINARY
                .post(a, target, event("t").withData(new byte[60_000]).build())
                .expectError(400, "InvalidArgument", "MaximumMessageSize");
        assertThat(mns.counts(QUEUE)).isEqualTo(MnsClient.Counts.NONE);
    }

    private static List<CloudEvent> samples() {
        byte[] everyByte = new byte[256];
        IntStream.range(0, everyByte.length).forEach(i -> everyByte[i] = (byte) i);
        CloudEventBuilder full = event("com.example.order")
                .withSource(URI.create("https://shop.example/a%20b?c=d"))
                .withSubject("50% off + more")
                .withTime(OffsetDateTime.parse("2030-01-31T12:00:00.123456+02:00"))
                .withDataSchema(URI.create("urn:order:1"))
                .withExtension("partitionkey", "7");
        return List.of(
                full.build(),
                full.withData(
                                "application/json",
                                Json.of("{'é':[1,'<&>\uFFFF']}").getBytes(UTF_8))
                        .build(),
                full.withData("text/plain", "line\r\n\0 😀".getBytes(UTF_8)).build(),
                full.withData("image/png", everyByte).build(),
                full.withData("text/plain; charset=ISO-8859-1", everyByte).build());
    }

    private static void assertSame(CloudEvent found, CloudEvent sent) {
        assertThat(CloudEventBuilder.v1(found).withoutData().build())
                .isEqualTo(CloudEventBuilder.v1(sent).withoutData().build());
        assertThat(found.getData() == null ? null : found.getData().toBytes())
                .isEqualTo(sent.getData() == null ? null : sent.getData().toBytes());
    }
}
