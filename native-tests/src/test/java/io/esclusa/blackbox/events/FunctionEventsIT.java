package io.esclusa.blackbox.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cloudevents.CloudEvent;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Wait;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FunctionEventsIT extends WithTokens {
    private static final String SEND = Json.of("{'queue':'%s','body':'grüß 😀'}", QUEUE);

    @ParameterizedTest
    @EnumSource
    void eventsSendReceiveAndDeleteAndEachGetsAReplyEvent(EventSender sender) {
        String id = invoke(sender, "send", SEND, FunctionsClient.Sent.class).messageId();
        FunctionsClient.Message message = invoke(
                        sender, "receive", Json.of("{'queue':'%s'}", QUEUE), FunctionsClient.Messages.class)
                .messages()
                .get(0);
        assertThat(message.messageId()).isEqualTo(id);
        assertThat(message.body()).isEqualTo("grüß 😀");

        String receipt = Json.of("{'queue':'%s','receiptHandle':'%s'}", QUEUE, message.receiptHandle());
        invoke(sender, "delete", receipt, Object.class);
        assertThat(mns.counts(QUEUE)).isEqualTo(MnsClient.Counts.NONE);
    }

    @ParameterizedTest
    @EnumSource
    void anAccessKeyReachesTheFunctionsThatNoTokenDoes(EventSender sender) {
        Request request = sender.request("/fn/", call("createQueue", Json.of("{'queue':'made'}")));
        a.endpoint().send(request).expectError(400, "MissingAuthorizationHeader");
        a.endpoint()
                .send(request.with("Authorization", account.basicAuthorization()))
                .expect(200);
        assertThat(mns.attributes("made").text("QueueName")).isEqualTo("made");
    }

    @ParameterizedTest
    @EnumSource
    void aTimersEventWithoutDataCallsTheFunctionInThePath(EventSender sender) {
        Reply reply = sender.post(
                a,
                "/fn/maintain?token=" + token("maintain", ""),
                event("dev.knative.sources.ping").build());
        assertThat(EventSender.eventIn(reply.expect(200)).getType()).isEqualTo("esclusa.maintain.reply");
    }

    @ParameterizedTest
    @EnumSource
    void aThrottledEventGetsThe429AndRetryAfter(EventSender sender) {
        String token = queueToken("send");
        a.operator().capQuota(account, 1);
        for (String path : List.of("/fn/", "/events/" + QUEUE)) {
            Reply refused = Wait.until(
                    "an event is refused",
                    () -> sender.post(a, path + "?token=" + token, call("send", SEND)),
                    reply -> reply.status() > 202);
            refused.expectError(429, "TooManyRequests");
            assertThat(refused.header("Retry-After")).matches("[1-9]\\d*");
            assertThat(refused.header("x-esclusa-throttle")).isEqualTo("quota");
            assertThat(refused.header("ce-id")).isNull();
        }
    }

    @ParameterizedTest
    @EnumSource
    void badDataAndUnknownTypesAreExplained(EventSender sender) {
        String target = "/fn/?token=" + queueToken("send");
        sender.post(a, target, call("send", Json.of("{'queue':'%s','bdy':'x'}", QUEUE)))
                .expectError(400, "InvalidArgument", "body");
        sender.post(a, target, call("send", SEND.replace("grüß 😀", ""))).expectError(400, "InvalidArgument", "size");
        sender.post(a, target, event("send").build()).expectError(404, "NotFound", "esclusa.{name}");
        sender.post(a, target, call("send.reply", SEND)).expectError(404, "NotFound");
        assertThat(mns.counts(QUEUE)).isEqualTo(MnsClient.Counts.NONE);
    }

    private <T> T invoke(EventSender sender, String function, String json, Class<T> answer) {
        Reply reply = sender.post(b, "/fn/?token=" + queueToken(function), call(function, json))
                .expect(200);
        assertThat(reply.header("Content-Type"))
                .isEqualTo(sender == EventSender.BINARY ? "application/json" : "application/cloudevents+json");
        CloudEvent event = EventSender.eventIn(reply);
        assertThat(event.getType()).isEqualTo("esclusa." + function + ".reply");
        assertThat(event.getExtension("causationid")).isEqualTo("e-1");
        return Json.read(new String(event.getData().toBytes(), UTF_8), answer);
    }
}
