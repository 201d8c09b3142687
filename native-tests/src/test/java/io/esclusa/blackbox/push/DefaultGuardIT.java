package io.esclusa.blackbox.push;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.harness.Receiver;
import io.esclusa.blackbox.harness.WithQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With default settings, an account cannot make the server call a server on loopback. */
class DefaultGuardIT extends WithQueue {
    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "localhost", "[::1]", "[::ffff:127.0.0.1]"})
    void aLoopbackUrlIsRefusedWhenItIsGiven(String host) {
        String url = "http://" + host + ":" + a.endpoint().port();
        functions.call("createTopic", Json.of("{'topic':'news'}")).expect(200);

        functions
                .call("putTrigger", Json.of("{'trigger':'t','queue':'%s','url':'%s'}", QUEUE, url))
                .expectError(400, "InvalidArgument", "not a public address");
        functions
                .call("subscribe", Json.of("{'topic':'news','subscription':'s','endpoint':'%s'}", url))
                .expectError(400, "EndpointInvalid", "ESCLUSA_PUSH_ALLOWED_RANGES");
    }

    @Test
    void aSpellingThatOnlyTheResolverUnderstandsIsRefusedAtThePush() {
        try (Receiver receiver = new Receiver()) {
            functions.createQueue("dead");
            functions
                    .call(
                            "updateQueue",
                            Json.of(
                                    "{'queue':'%s','dlqPolicy':{'deadLetterTargetQueue':'dead','maxReceiveCount':1}}",
                                    QUEUE))
                    .expect(200);
            // 127.0.0.1 as one number, which the JDK reads without asking a name server.
            functions
                    .call(
                            "putTrigger",
                            Json.of(
                                    "{'trigger':'t','queue':'%s','url':'http://2130706433:%s/?token=hush'}",
                                    QUEUE, receiver.port()))
                    .expect(200);

            functions.send(QUEUE, "hello");

            assertThat(functions.take("dead").body()).isEqualTo("hello");
            assertThat(receiver.pushes()).isEmpty();
            assertThat(a.log() + b.log()).contains("not a public address").doesNotContain("hush");
        }
    }
}
