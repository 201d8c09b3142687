package io.esclusa.blackbox.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.client.Xml;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CommitIT {
    private static final int CONNECTIONS = 128;
    private static final int MAX_QUEUES = 10;

    @AutoClose
    private final Cluster cluster =
            Cluster.start(1, launch -> launch.with("ESCLUSA_QUEUE_MAX_PER_ACCOUNT", MAX_QUEUES));

    private final Instance instance = cluster.a();
    private final MnsClient mns = instance.mns(cluster.newAccount());

    @Test
    void withManyConnectionsSendingSingleMessagesOneCommitCarriesMany() {
        int messages = 4000;
        mns.createQueue("grouped");
        long statementsBefore = cluster.database().statements();
        long commitsBefore = commitsThatStoredMessages();

        try (Load load = new Load(CONNECTIONS, instance.endpoint())) {
            assertThat(load.send(messages, mns.sendRequest("grouped", "hi")))
                    .map(Reply::status)
                    .containsOnly(201);
        }

        assertThat(cluster.database().statements() - statementsBefore).isBetween(1L, messages / 2L);
        assertThat(commitsThatStoredMessages() - commitsBefore).isBetween(1L, messages / 4L);
        assertThat(mns.counts("grouped").active()).isEqualTo(messages);
    }

    @Test
    void everyAcknowledgedSendSurvivesTheKillingOfItsInstance() {
        mns.createQueue("durable", Xml.tag("VisibilityTimeout", 3600));
        Request send = mns.sendRequest("durable", "hi");
        List<Reply> answered = Collections.synchronizedList(new ArrayList<>());
        try (Load load = new Load(CONNECTIONS, instance.endpoint())) {
            Future<Void> sending =
                    load.runWhile(() -> true, link -> link.sendAsync(send).map(answered::add));
            Wait.until("sends are flowing", () -> answered.size() >= 500);
            instance.kill();
            Wait.of(sending.otherwiseEmpty());
        }

        instance.restart();

        assertThat(drain("durable"))
                .doesNotHaveDuplicates()
                .containsAll(answered.stream()
                        .map(reply -> reply.expect(201).xml().text("MessageId"))
                        .toList());
    }

    @Test
    void createsThatRaceEachOtherStopAtTheLimitOfQueues() {
        MnsClient tenant = instance.mns(cluster.newAccount());

        List<Reply> replies = IntStream.range(0, 3 * MAX_QUEUES)
                .mapToObj(i -> instance.endpoint().sendAsync(tenant.signed(Request.of("PUT", "/queues/q" + i))))
                .toList()
                .stream()
                .map(Wait::of)
                .toList();

        assertThat(replies)
                .filteredOn(reply -> reply.status() != 201)
                .hasSize(2 * MAX_QUEUES)
                .allSatisfy(reply -> reply.expectError(400, "QueueNumExceededLimit", "at most " + MAX_QUEUES));
    }

    private List<String> drain(String queue) {
        return Stream.generate(() -> mns.call("GET", MnsClient.messagesOf(queue) + "?numOfMessages=16"))
                .takeWhile(reply -> reply.status() != 404)
                .flatMap(reply -> reply.expect(200).xml().children().stream())
                .map(message -> message.text("MessageId"))
                .toList();
    }

    private long commitsThatStoredMessages() {
        return cluster.database().number("select count(distinct xmin::text) from esclusa.payload");
    }
}
