package io.esclusa.hold;

import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Tally.Probe.SEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.call.Hangup;
import io.esclusa.command.SendMessage;
import io.esclusa.message.Draft;
import io.esclusa.message.Outgoing;
import io.esclusa.message.SendOutcome;
import io.esclusa.queue.MessageCounts;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.Tally;
import io.esclusa.rig.TestQueue;
import io.esclusa.rig.Traffic;
import io.esclusa.throttle.Policy;
import io.esclusa.throttle.RequestIds;
import io.esclusa.throttle.Throttled;
import io.vertx.core.Future;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HoldTest {
    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Instance instance = cluster.start();

    @Test
    void theMedianHoldRisesWithTheOverloadAndStaysInTheUsualRange() {
        List<Integer> medians = new ArrayList<>();
        for (int offered : new int[] {110, 200, 1000}) {
            Client client = instance.account("at-" + offered, 100);
            Tally tally = new Tally();
            tally.offer(client, SEND, 100);
            new Traffic(cluster, 50)
                    .add(offered, () -> tally.offer(client, SEND))
                    .run(4000);

            List<Integer> holds = tally.refusals().stream()
                    .map(Throttled::heldMillis)
                    .sorted()
                    .toList();
            assertThat(holds).allMatch(millis -> millis >= 10 && millis <= 500);
            medians.add(holds.get(holds.size() / 2));
        }

        assertThat(medians).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void clientsThatRetryWithoutPauseSlowDownTenfold() {
        int connections = 1000;
        int roundTripMillis = 10;
        Client client = instance.account("acme", 100);
        Tally tally = new Tally();
        AtomicInteger free = new AtomicInteger(connections);
        Traffic retries = new Traffic(cluster, roundTripMillis).add(1000.0 / roundTripMillis, () -> {
            for (int i = free.getAndSet(0); i > 0; i--) {
                tally.offer(client, SEND).onComplete(answered -> free.incrementAndGet());
            }
        });

        retries.run(3000);

        long attemptsWithoutHold = connections * 3000L / roundTripMillis;
        assertThat(tally.offered()).isLessThan(attemptsWithoutHold / 10);
        assertThat(tally.refusals())
                .allMatch(refusal -> refusal.heldMillis() <= 500 && refusal.retryAfterSeconds() == 1);
    }

    @Test
    void heldRequestsAreBoundedFreedOnHangupAndEnqueueNothing() {
        TestQueue queue = instance.account("acme", 1).queue("orders");
        SendMessage send = new SendMessage(queue.name(), Draft.of("m"));
        List<Hangup> hangups =
                Stream.generate(queue.client()::newHangup).limit(10_500).toList();

        List<Future<SendOutcome.Sent>> calls = hangups.stream()
                .map(hangup -> queue.client().start(send, hangup))
                .toList();
        cluster.settle();
        assertThat(held()).isEqualTo(10_000);
        assertThat(calls.stream().filter(Future::failed).count()).isEqualTo(500);

        hangups.subList(0, 5000).forEach(Hangup::signal);
        assertThat(held()).isEqualTo(5000);

        cluster.advance(5000);
        assertThat(held()).isZero();
        assertThat(calls.stream().allMatch(call -> call.cause() instanceof Throttled))
                .isTrue();
        assertThat(queue.counts()).isEqualTo(MessageCounts.NONE);
    }

    @Test
    void aHeldCallDoesNotKeepItsMessage() {
        TestQueue queue = instance.account("acme", 1).queue("orders");
        Deque<SendMessage> send = new ArrayDeque<>(List.of(new SendMessage(queue.name(), Draft.of("m"))));
        WeakReference<Outgoing> message = new WeakReference<>(send.element().message());

        Future<SendOutcome.Sent> call = queue.client().start(send.remove());
        cluster.settle();
        System.gc();

        assertThat(call.isComplete()).isFalse();
        assertThat(message.get()).isNull();
    }

    @Test
    void drainingAnswersHeldCallsAtOnceAndTheRequestIdNamesThePolicy() {
        Client client = instance.account("acme", 1);
        client.call(SEND);
        Future<Void> call = client.start(SEND);
        cluster.settle();

        await(instance.engine().drain());

        assertThat(call.cause()).hasMessage("The request is denied by cluster flow limiter for too many requests.");
        assertThat(RequestIds.policyOf(RequestIds.of(call.cause()))).contains(Policy.QUOTA);
        assertThat(RequestIds.policyOf(RequestIds.next())).isEmpty();
    }

    private int held() {
        return await(instance.engine().waiting()).held();
    }
}
