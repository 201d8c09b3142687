package io.esclusa.push;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.DeleteQueue;
import io.esclusa.command.Maintain;
import io.esclusa.message.Message;
import io.esclusa.message.SendOutcome;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.Targets;
import io.esclusa.rig.TestQueue;
import io.esclusa.rig.TestTopic;
import io.esclusa.topic.ContentFormat;
import io.esclusa.topic.Notification;
import io.esclusa.topic.NotifyStrategy;
import io.esclusa.topic.SubscriptionChanges;
import io.esclusa.topic.Tag;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopicPushTest {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Instance instance = cluster.start("maintenance.interval-millis=20000");
    private final Client client = instance.account("shop");
    private final TestTopic topic = TestTopic.create(client, "news");
    private final TestQueue dead = client.queue("dead");
    private final Targets.Server server = cluster.targets().server("subscriber");

    private void subscribe(String strategy, String deadLetterQueue) {
        topic.subscribe(
                "s",
                SubscriptionChanges.parse(
                        server.url(),
                        null,
                        strategy,
                        "JSON",
                        SubscriptionChanges.DeadLetters.of(deadLetterQueue != null, deadLetterQueue)));
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 204, 399})
    void aMessageIsPushedAtOnceAndThenGone(int status) {
        instance.engine().start();
        subscribe(null, null);
        server.answers(status);

        SendOutcome.Sent sent = topic.publish("hello", "red");
        cluster.settle();

        Notification expected = new Notification(
                client.caller().accountId(),
                "news",
                "s",
                sent.messageId(),
                "hello",
                sent.bodyMd5(),
                new Tag("red"),
                cluster.now());
        assertThat(server.pushes())
                .extracting(Targets.Push::parcel)
                .containsExactly(new Parcel.Notice(expected, ContentFormat.JSON));
        assertThat(cluster.database().number("SELECT count(*) FROM payload")).isZero();
    }

    @Test
    void backoffRetryTriesThreeMoreTimesAndThenMakesADeadLetter() {
        instance.engine().start();
        subscribe("BACKOFF_RETRY", "dead");
        server.answers(400);

        SendOutcome.Sent sent = topic.publish("hello", "red");
        cluster.advance(120_000);

        assertThat(server.gapsMillis())
                .hasSize(3)
                .allSatisfy(gap -> assertThat(gap).isBetween(10_000L, 20_000L));
        Message letter = dead.receiveOne().message();
        assertThat(letter.body()).isEqualTo("hello");
        assertThat(letter.systemProperties())
                .extracting(property -> property.name() + "=" + property.value())
                .containsExactly(
                        "DLQMessageType=TOPIC",
                        "DLQSourceArn=acs:mns:esclusa:" + client.caller().accountId() + ":topics/news/subscriptions/s",
                        "DLQOriginMessageId=" + sent.messageId());
        assertThat(topic.backlog()).isZero();
    }

    @Test
    void withoutAPolicyAMessageOutOfAttemptsIsDropped() {
        instance.engine().start();
        subscribe("BACKOFF_RETRY", null);
        server.does(push -> push.answer().fail("Connection refused"));

        topic.publish("hello");
        cluster.advance(120_000);

        assertThat(server.pushes()).hasSize(4);
        assertThat(topic.backlog()).isZero();
    }

    @Test
    void whileTheDeadLetterQueueIsGoneNothingIsLost() {
        instance.engine().start();
        subscribe("BACKOFF_RETRY", "dead");
        server.answers(500);
        client.call(new DeleteQueue(dead.name()));

        topic.publish("hello");
        cluster.advance(120_000);
        assertThat(topic.backlog()).isEqualTo(1);

        client.queue("dead");
        cluster.advance(520_000);
        assertThat(dead.receiveOne().message().body()).isEqualTo("hello");
    }

    @Test
    void exponentialDecayDoublesItsPauseUpTo512Seconds() {
        instance.engine().start();
        subscribe("EXPONENTIAL_DECAY_RETRY", "dead");
        server.answers(503);

        topic.publish("hello");
        cluster.advance(1_600_000);

        assertThat(server.gapsMillis())
                .map(gap -> gap / 1000.0)
                .containsExactly(1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0, 512.0, 512.0);
    }

    @Test
    void exponentialDecayEndsAfter86015Seconds() {
        NotifyStrategy strategy = NotifyStrategy.EXPONENTIAL_DECAY_RETRY;

        assertThat(IntStream.range(1, strategy.maxAttempts())
                        .map(failed -> strategy.secondsAfter(failed, new Random(1)))
                        .sum())
                .isEqualTo(86_015);
    }

    @Test
    void afterADayAMessageIsADeadLetterWithoutAnotherAttempt() {
        subscribe("EXPONENTIAL_DECAY_RETRY", "dead");
        topic.publish("too old");
        cluster.advance(1);
        topic.publish("just in time");
        cluster.setDatabaseClock(Cluster.START_MILLIS + 86_400_000);

        assertThat(client.call(new Maintain()).pushed()).isEqualTo(1);

        assertThat(server.bodies()).containsExactly("just in time");
        assertThat(dead.receiveOne().message().body()).isEqualTo("too old");
    }
}
