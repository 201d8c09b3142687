package io.esclusa.blackbox.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Wait;
import io.esclusa.blackbox.harness.WithQueue;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TopicFunctionsIT extends WithQueue {
    private static final String NEWS = Json.of("{'topic':'news'}");
    private static final String SUBSCRIPTION = Json.of("{'topic':'news','subscription':'s'}");

    @Test
    void aTopicIsManagedAndPublishedToThroughFunctions() {
        functions.call("createTopic", NEWS).expect(200);
        functions
                .call("updateTopic", Json.of("{'topic':'news','maximumMessageSize':2048}"))
                .expect(200);
        functions
                .call("subscribe", Json.of("{'topic':'news','subscription':'s','endpoint':'queues/%s'}", QUEUE))
                .expect(200);
        functions
                .call(
                        "updateSubscription",
                        Json.of(
                                "{'topic':'news','subscription':'s','filterTag':'red','notifyContentFormat':'simplified'}"))
                .expect(200);

        b.functions(account)
                .call("publish", Json.of("{'topic':'news','body':'skipped'}"))
                .expect(200);
        b.functions(account)
                .call("publish", Json.of("{'topic':'news','body':'hello','tag':'red'}"))
                .expect(200);

        assertThat(functions.batchReceive(QUEUE, 16))
                .extracting(FunctionsClient.Message::body)
                .containsExactly("hello");
        assertThat(functions.call("listTopics", "{}").body())
                .contains(functions.call("getTopic", NEWS).expect(200).body(), "2048");
        assertThat(functions.call("listSubscriptions", NEWS).body())
                .contains(
                        functions
                                .call("getSubscription", SUBSCRIPTION)
                                .expect(200)
                                .body(),
                        "SIMPLIFIED");

        functions.call("unsubscribe", SUBSCRIPTION).expect(200);
        functions.call("getSubscription", SUBSCRIPTION).expectError(404, "SubscriptionNotExist");
        functions.call("deleteTopic", NEWS).expect(200);
        functions.call("publish", Json.of("{'topic':'news','body':'late'}")).expectError(404, "TopicNotExist");
    }

    @Test
    void aUrlTokenPublishesToItsOwnTopicOnly() {
        String token = "publish-" + UUID.randomUUID();
        functions.call("createTopic", NEWS).expect(200);
        functions.call("createTopic", Json.of("{'topic':'other'}")).expect(200);
        a.operator()
                .succeed(
                        "PUT",
                        "/admin/accounts/" + account.name() + "/tokens/source",
                        Json.of("{'function':'publish','topic':'news','token':'%s'}", token));
        Function<String, Reply> publish = topic -> a.endpoint()
                .send(Request.of(
                        "POST", "/fn/publish?token=" + token, Json.of("{'topic':'%s','body':'hello'}", topic)));

        publish.apply("news").expect(200);
        publish.apply("other").expectError(403, "AccessDenied");
    }

    @Test
    void aPublishObeysTheQuota() {
        functions.call("createTopic", NEWS).expect(200);
        a.operator().capQuota(account, 1);
        Request publish = functions.request("publish", Json.of("{'topic':'news','body':'hello'}"));

        Wait.until(
                "a publish is refused",
                () -> Stream.generate(() -> a.endpoint().sendAsync(publish)).limit(10).toList().stream()
                        .map(Wait::of)
                        .anyMatch(reply -> "quota".equals(reply.header("x-esclusa-throttle"))));
    }
}
