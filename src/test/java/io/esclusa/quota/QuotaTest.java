package io.esclusa.quota;

import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Tally.Probe.SEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.esclusa.call.Operation;
import io.esclusa.command.BatchSendMessage;
import io.esclusa.command.DeleteMessage;
import io.esclusa.command.ReceiveMessages;
import io.esclusa.message.Draft;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.Tally;
import io.esclusa.rig.TestQueue;
import io.esclusa.rig.Traffic;
import io.esclusa.throttle.Policy;
import java.util.Collections;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuotaTest {
    /** Without holds, a refusal is counted at once. */
    private static final String NO_HOLD = "hold.max-millis=0";

    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Instance a = cluster.start(NO_HOLD);
    private final Instance b = cluster.start(NO_HOLD);
    private final Instance c = cluster.start(NO_HOLD);
    private final Tally tally = new Tally();

    @Test
    void aBatchSendCostsItsMessagesAndABatchReceiveCostsOne() {
        TestQueue queue = a.account("acme", 20_000).queue("orders");
        BatchSendMessage send = new BatchSendMessage(queue.name(), Collections.nCopies(10, Draft.of("m")));

        new Traffic(cluster, 10)
                .add(100, () -> tally.offer(queue.client(), send))
                .run(2000);
        assertThat(usage()).isCloseTo(1000, within(20L));

        new Traffic(cluster, 10)
                .add(100, () -> tally.offer(queue.client(), new ReceiveMessages(queue.name(), 10, 0, null)))
                .run(2000);
        assertThat(usage()).isCloseTo(100, within(3L));
        assertThat(queue.counts().inactive()).isEqualTo(2000);
    }

    @ParameterizedTest
    @CsvSource({"100, 0, 0", "34, 33, 33", "90, 5, 5"})
    void threeTimesTheQuotaIsCutToWithinOnePercentOfIt(int shareA, int shareB, int shareC) {
        Traffic traffic = split(a.account("acme", 1000), 3000, shareA, shareB, shareC);
        traffic.run(1000);

        assertThat(admittedDuring(traffic, 10_000)).isCloseTo(10_000, within(100L));
    }

    @ParameterizedTest
    @CsvSource({"100, 0, 0", "34, 33, 33", "90, 5, 5"})
    void nineTenthsOfTheQuotaIsNeverRefused(int shareA, int shareB, int shareC) {
        assertThat(admittedDuring(split(a.account("acme", 1000), 900, shareA, shareB, shareC), 10_000))
                .isEqualTo(9000);
        assertThat(tally.refusals()).isEmpty();
    }

    @Test
    void shortLivedInstancesTakeExactlyWhatTheyUse() {
        Client client = a.account("acme", 50);

        for (int i = 1; i <= 200; i++) {
            Instance once = cluster.start(NO_HOLD);
            tally.offer(client.on(once), SEND);
            cluster.kill(once);
            if (i == 120) {
                assertThat(tally.admitted()).isEqualTo(50);
                cluster.advance(400);
            }
        }

        assertThat(tally.admitted()).isEqualTo(70);
    }

    @Test
    void batchesLargerThanTheQuotaGetThroughOnDebt() {
        Client client = a.account("acme", 5);
        Tally batches = new Tally();
        Random random = new Random(5);

        new Traffic(cluster, 100)
                .add(10, () -> {
                    if (random.nextInt(4) == 0) {
                        batches.offer(client, new Tally.Probe(Operation.BATCH_SEND_MESSAGE, 16));
                    } else {
                        tally.offer(client, SEND);
                    }
                })
                .run(120_000);

        assertThat(batches.admitted()).isGreaterThan(100);
        assertThat(tally.admitted()).isGreaterThan(20);
        assertThat(batches.admitted() + tally.admitted()).isCloseTo(5 + 600, within(16L));
    }

    @Test
    void everyInstanceObeysANewQuotaWithinASecondAndGetsNoFreeBurst() {
        Traffic traffic = split(a.account("acme", 2000), 3000, 34, 33, 33);
        traffic.run(3000);

        setQuota(100);
        assertThat(admittedDuring(traffic, 1000)).isLessThan(100 + 2000 / 10);
        assertThat(admittedDuring(traffic, 2000)).isCloseTo(200, within(10L));

        setQuota(1000);
        assertThat(admittedDuring(traffic, 1000)).isBetween(900L, 1010L);
    }

    @Test
    void consumersCanDeleteWhatTheyReceiveWhileTheirProducerFloods() {
        TestQueue queue = a.account("acme").queue("orders");
        queue.fill(2000);
        setQuota(100);
        Client consumer = queue.client().on(b);
        Tally deletes = new Tally();

        new Traffic(cluster, 10)
                .add(
                        20,
                        () -> tally.offer(consumer, new ReceiveMessages(queue.name(), 4, 0, null))
                                .onSuccess(got -> TestQueue.handles(got)
                                        .forEach(handle ->
                                                deletes.offer(consumer, new DeleteMessage(queue.name(), handle)))))
                .add(2000, () -> tally.offer(consumer, SEND))
                .run(10_000);

        assertThat(deletes.refusals()).isEmpty();
        assertThat(deletes.admitted()).isGreaterThan(100);
        assertThat(tally.admitted() + deletes.admitted()).isCloseTo(100 + 1000, within(20L));
    }

    @Test
    void deletesAloneAreHeldToTheQuotaToo() {
        Client client = a.account("acme", 100);
        Traffic flood = new Traffic(cluster, 10)
                .add(1000, () -> tally.offer(client, new Tally.Probe(Operation.DELETE_MESSAGE, 1)));
        flood.run(1000);

        assertThat(admittedDuring(flood, 3000)).isCloseTo(300, within(3L));
    }

    @Test
    void theOthersTakeUpTheShareOfAFrozenInstanceWhichWakesWithNothingInHand() {
        Client client = a.account("acme", 1000);
        split(client, 900, 90, 5, 5).run(1000);
        a.freeze();
        cluster.advance(57_000);
        Traffic others = split(client, 3000, 0, 50, 50);
        others.run(1000);

        assertThat(admittedDuring(others, 2000)).isCloseTo(2000, within(20L));

        long before = tally.admitted();
        cluster.together(() -> tally.offer(client, SEND, 500));
        cluster.settle();
        assertThat(tally.admitted() - before).as("the tokens of the last tick").isLessThanOrEqualTo(21);
    }

    @Test
    void anInstanceThatGoesQuietReturnsWhatItDrewAhead() {
        Client client = a.account("acme", 1000);
        cluster.together(() -> tally.offer(client, SEND, 500));
        cluster.settle();
        assertThat(cluster.database().number("SELECT tokens FROM bucket")).isEqualTo(450);

        cluster.advance(200);

        assertThat(cluster.database().number("SELECT tokens FROM bucket")).isEqualTo(700);
    }

    @Test
    void withoutDrawingAheadEveryCallIsDebitedBeforeItIsAdmitted() {
        Client client = cluster.start("quota.draw-ahead-millis=0").account("acme", 1000);

        cluster.together(() -> tally.offer(client, SEND, 500));
        cluster.settle();

        assertThat(cluster.database().number("SELECT tokens FROM bucket")).isEqualTo(500);
    }

    @Test
    void aFloodOfRefusalsCostsTheDatabaseNextToNothingAndOtherAccountsNothingAtAll() {
        Client flooder = a.account("acme", 10);
        Client quiet = a.account("quiet", 10);
        Tally quietCalls = new Tally();
        long before = a.engine().datastores().hot().transactions();

        new Traffic(cluster, 5)
                .add(20_000, () -> tally.offer(flooder, SEND))
                .add(5, () -> quietCalls.offer(quiet, SEND))
                .run(2000);

        assertThat(tally.refusals()).hasSizeGreaterThan(39_900).allMatch(refusal -> refusal.policy() == Policy.QUOTA);
        assertThat(a.engine().datastores().hot().transactions() - before).isLessThan(50);
        assertThat(quietCalls.admitted()).isEqualTo(10);
    }

    @Test
    void settingAQuotaLowersTheSelfServiceMaximumUnlessToldOtherwise() {
        Quotas quotas = a.engine().operator().quotas();
        await(a.engine().operator().accounts().put("acme"));

        assertThat(await(quotas.get("acme"))).isEqualTo(new Quota(20_000, 2, 100_000, 10L << 30));
        await(quotas.put("acme", new QuotaChange(50, null, null, null)));
        assertThat(await(quotas.get("acme"))).isEqualTo(new Quota(50, 2, 50, 10L << 30));
        assertThat(await(quotas.put("acme", new QuotaChange(50, null, 80, null)))
                        .selfServiceMaxTps())
                .isEqualTo(80);
    }

    private Traffic split(Client client, int perSecond, int shareA, int shareB, int shareC) {
        return new Traffic(cluster, 20)
                .add(perSecond * shareA / 100.0, () -> tally.offer(client.on(a), SEND))
                .add(perSecond * shareB / 100.0, () -> tally.offer(client.on(b), SEND))
                .add(perSecond * shareC / 100.0, () -> tally.offer(client.on(c), SEND));
    }

    private long admittedDuring(Traffic traffic, long millis) {
        long before = tally.admitted();
        traffic.run(millis);
        return tally.admitted() - before;
    }

    private void setQuota(int tps) {
        await(a.engine().operator().quotas().put("acme", new QuotaChange(tps, 1.0, null, null)));
    }

    private long usage() {
        return await(b.engine().operator().quotas().usage("acme")).tps();
    }
}
