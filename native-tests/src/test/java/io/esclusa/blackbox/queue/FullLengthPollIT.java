package io.esclusa.blackbox.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Link;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Wait;
import io.esclusa.blackbox.harness.WithQueue;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Starts first, so that its half minute passes while other classes run. */
@Order(1)
class FullLengthPollIT extends WithQueue {
    @Test
    void aThirtySecondPollEndsBeforeSdksGiveUpOnAConnectionThatStaysUsable() {
        Future<Reply> function = a.endpoint()
                .sendAsync(functions.request(
                        "batchReceive", Json.of("{'queue':'orders','maxMessages':16,'waitSeconds':30}")));
        try (Link link = a.endpoint().connect()) {
            Reply poll = link.send(mns.signed(Request.of("GET", MESSAGES_PATH + "?numOfMessages=16&waitseconds=30")));

            poll.expectError(404, "MessageNotExist");
            assertThat(Wait.of(function)
                            .expect(200)
                            .as(FunctionsClient.Messages.class)
                            .messages())
                    .isEmpty();
            assertThat(List.of(poll.took(), function.result().took()))
                    .allSatisfy(took -> assertThat(took).isBetween(Duration.ofMillis(29_900), Duration.ofSeconds(35)));
            link.send(mns.sendRequest(QUEUE, "hi")).expect(201);
            assertThat(link.connectionsOpened()).isEqualTo(1);
        }
    }
}
