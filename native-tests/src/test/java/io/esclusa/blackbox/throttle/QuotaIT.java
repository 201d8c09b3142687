package io.esclusa.blackbox.throttle;

import static io.esclusa.blackbox.client.MnsClient.message;
import static io.esclusa.blackbox.client.Xml.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.OnSharedCluster;
import io.esclusa.blackbox.harness.Wait;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The bounds here follow from the time that really passed, so they hold on a machine of any speed. */
class QuotaIT extends OnSharedCluster {
    private static final String QUEUE = "orders";
    private static final int BATCH = 16;

    @Test
    void aCallOverTheQuotaIsHeldAndThenRefusedOnEitherInterface() {
        runIntoDebt();

        Reply xml = a.endpoint().send(mns.sendRequest(QUEUE, "refused"));
        Reply json = b.endpoint().send(functions.request("send", new FunctionsClient.Send(QUEUE, "refused")));

        for (Reply reply : List.of(xml, json)) {
            reply.expectError(
                    429, "TooManyRequests", "The request is denied by cluster flow limiter for too many requests.");
            assertThat(reply.header("x-esclusa-throttle")).isEqualTo("quota");
            assertThat(Integer.parseInt(reply.header("Retry-After"))).isBetween(1, BATCH + 1);
            assertThat(Long.parseLong(reply.header("x-esclusa-hold-ms")))
                    .isBetween(10L, 5000L)
                    .isLessThanOrEqualTo(reply.took().toMillis() + 1);
            assertThat(reply.problem().requestId()).as("the id names the quota").startsWith("01");
        }
        assertThat(xml.header("x-mns-request-id")).isEqualTo(xml.problem().requestId());
        assertThat(storedOnceTheCapIsLifted()).isEqualTo(BATCH);
    }

    @Test
    void anAccountOverItsQuotaDoesNotSlowAnother() {
        runIntoDebt();
        MnsClient neighbour = a.mns(Cluster.shared().newAccount());

        mns.receive(QUEUE, 0).expect(429);

        neighbour.createQueue(QUEUE);
        neighbour.send(QUEUE, "hi");
    }

    @Test
    void callsThatFailAuthenticationOrValidationCostNothing() {
        a.operator().capQuota(account, 1);
        MnsClient impostor = a.mns(new Account("", account.accessKeyId(), "wrong"));

        for (int i = 0; i < 20; i++) {
            impostor.call("GET", "/queues").expect(403);
            mns.call("PUT", "/queues/bad_name").expect(400);
        }

        mns.createQueue(QUEUE);
    }

    @Test
    void twoInstancesShareOneQuota() {
        int tps = 100;
        a.operator().capQuota(account, tps);
        mns.createQueue(QUEUE);
        Request batch = batch();
        AtomicInteger admitted = new AtomicInteger();
        AtomicInteger refused = new AtomicInteger();
        long startNanos = System.nanoTime();

        try (Load load = new Load(8, a.endpoint(), b.endpoint())) {
            Wait.of(load.runWhile(
                    () -> admitted.get() < 4 * tps || refused.get() == 0,
                    link -> link.sendAsync(batch)
                            .map(reply -> reply.status() == 429
                                    ? refused.incrementAndGet()
                                    : admitted.addAndGet(sizeOf(reply)))));
        }

        // A full bucket, its refill, and the one batch that may go into debt.
        assertThat((double) admitted.get()).isLessThanOrEqualTo(tps + tps * secondsSince(startNanos) + BATCH);
        assertThat(storedOnceTheCapIsLifted()).isEqualTo(admitted.get());
    }

    @Test
    void heldRequestsWhoseClientsHangUpEnqueueNothing() {
        long startNanos = System.nanoTime();
        runIntoDebt();

        try (Load load = new Load(100, a.endpoint())) {
            for (Request send : List.of(
                    mns.sendRequest(QUEUE, "gone"),
                    functions.request("send", new FunctionsClient.Send(QUEUE, "gone")))) {
                Wait.of(load.run(300, link -> link.abandon(send, Duration.ofMillis(5))));
                // These queue up behind the abandoned ones, so no abandoned one is still to meet the quota.
                load.send(100, mns.signed(Request.of("GET", "/queues")));
            }
        }

        long earned = (long) secondsSince(startNanos) + 1;
        assertThat(storedOnceTheCapIsLifted()).isBetween((long) BATCH, Math.max(BATCH, earned));
    }

    /** Caps the account at one call a second, and spends a quarter of a minute of that in one batch. */
    private void runIntoDebt() {
        a.operator().capQuota(account, 1);
        mns.createQueue(QUEUE);
        Wait.until("the batch is admitted", () -> a.endpoint().send(batch()).status() == 201);
    }

    private long storedOnceTheCapIsLifted() {
        a.operator().capQuota(account, 20_000);
        return Wait.until(
                        "the new quota applies",
                        () -> mns.call("GET", "/queues/" + QUEUE),
                        reply -> reply.status() != 429)
                .xml()
                .number("ActiveMessages");
    }

    private Request batch() {
        return mns.signed(Request.of(
                "POST",
                MnsClient.messagesOf(QUEUE),
                tag("Messages", message("hi").repeat(BATCH))));
    }

    private static int sizeOf(Reply batch) {
        return batch.expect(201).xml().children().size();
    }

    private static double secondsSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }
}
