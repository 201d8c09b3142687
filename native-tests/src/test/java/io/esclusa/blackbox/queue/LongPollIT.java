package io.esclusa.blackbox.queue;

import static io.esclusa.blackbox.client.Xml.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Link;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.client.Xml;
import io.esclusa.blackbox.harness.Wait;
import io.esclusa.blackbox.harness.WithQueue;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Polls wait on B, and what wakes them happens on A. A poll that is not woken would last 30 s. */
class LongPollIT extends WithQueue {
    private static final Duration WELL_BEFORE_THE_END = Duration.ofSeconds(15);

    @Test
    void twoSendsInQuickSuccessionWakeTwoPolls() {
        List<Future<Reply>> polls = List.of(pollOnB(), pollOnB());
        letPollsPark();

        mns.send(QUEUE, "one");
        mns.send(QUEUE, "two");

        assertThat(polls).map(poll -> woken(poll).text("MessageBody")).containsExactlyInAnyOrder("one", "two");
    }

    @Test
    void aPollWakesWhenADelayEnds() {
        Future<Reply> poll = pollOnB();
        letPollsPark();

        mns.send(QUEUE, "late", tag("DelaySeconds", 2));

        Xml message = woken(poll);
        assertThat(message.number("FirstDequeueTime") - message.number("EnqueueTime"))
                .isGreaterThanOrEqualTo(2000);
    }

    @Test
    void aPollWakesWhenAShortenedVisibilityTimeoutEnds() {
        mns.send(QUEUE, "job");
        String handle = mns.take(QUEUE).text("ReceiptHandle");
        Future<Reply> poll = pollOnB();
        letPollsPark();

        long visibleAt =
                mns.changeVisibility(QUEUE, handle, 2).expect(200).xml().number("NextVisibleTime");

        Xml again = woken(poll);
        assertThat(again.number("DequeueCount")).isEqualTo(2);
        assertThat(again.number("NextVisibleTime") - 30_000).isGreaterThanOrEqualTo(visibleAt);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPollWhoseClientHungUpTakesNothing(boolean throughMns) {
        Request poll = throughMns
                ? mns.receiveRequest(QUEUE, 30)
                : functions.request("receive", Json.of("{'queue':'orders','waitSeconds':30}"));
        try (Link link = b.endpoint().connect()) {
            Wait.of(link.abandon(poll, Duration.ofMillis(500)));
        }
        Future<Reply> live = pollOnB();
        letPollsPark();

        mns.send(QUEUE, "job");

        assertThat(woken(live).number("DequeueCount")).isEqualTo(1);
    }

    @Test
    void theQueuesPollingWaitAppliesUnlessTheCallNamesOne() {
        mns.createQueue("patient", tag("PollingWaitSeconds", 30));
        assertThat(mns.receive("patient", 0).expect(404).took()).isLessThan(WELL_BEFORE_THE_END);
        Future<Reply> poll = b.endpoint().sendAsync(mns.signed(Request.of("GET", MnsClient.messagesOf("patient"))));

        mns.send("patient", "late", tag("DelaySeconds", 1));

        assertThat(woken(poll).text("MessageBody")).isEqualTo("late");
    }

    private Future<Reply> pollOnB() {
        return b.endpoint().sendAsync(mns.receiveRequest(QUEUE, 30));
    }

    // A later poll that has run its course shows that the earlier ones are waiting.
    private void letPollsPark() {
        b.mns(account).receive(QUEUE, 1).expectError(404, "MessageNotExist");
    }

    private static Xml woken(Future<Reply> poll) {
        Reply reply = Wait.of(poll).expect(200);
        assertThat(reply.took()).isLessThan(WELL_BEFORE_THE_END);
        return reply.xml();
    }
}
