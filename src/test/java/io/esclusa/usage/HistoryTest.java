package io.esclusa.usage;

import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Futures.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.call.Operation;
import io.esclusa.command.Maintain;
import io.esclusa.error.ErrorCode;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Traffic;
import io.esclusa.throttle.Throttled;
import java.util.List;
import org.junit.jupiter.api.Test;

class HistoryTest extends OnFigures {
    private static final Probe SEND = Probe.sendTo("orders");

    @Test
    void everySecondReadsTheUnitsOfAllInstancesBesideTheQuota() {
        cluster.advance(370);
        new Traffic(cluster, 100)
                .add(100, () -> tally.offer(acme, new Probe(Operation.BATCH_SEND_MESSAGE, "orders", 10)))
                .add(100, () -> tally.offer(acme.on(b), new Probe(Operation.BATCH_RECEIVE_MESSAGE, "orders", 1)))
                .run(8000);

        assertThat(await(figures.history("acme", new Span(4, 1))).points())
                .hasSize(4)
                .allSatisfy(point -> {
                    assertThat(point.rates().tps()).isEqualTo(1100);
                    assertThat(point.rates().callsPerSecond()).isEqualTo(200);
                    assertThat(point.quota()).isEqualTo(2000);
                    assertThat(point.limitInForce()).isEqualTo(2000);
                });
        letFiguresSettle();
        assertThat(unitsIn("acme", new Span(60, 5))).isEqualTo(8800);
    }

    @Test
    void anAccountSeesItsOwnUseAndTheClusterIsTheSum() {
        Client other = b.account("other", 300);
        burst(acme, SEND, 70);
        burst(other, SEND, 200);
        letFiguresSettle();

        assertThat(unitsIn("acme", new Span(10, 1))).isEqualTo(70);
        assertThat(unitsIn(null, new Span(10, 1))).isEqualTo(270);
        assertThat(await(figures.accounts(null, Recent.DEFAULT)))
                .map(usage -> usage.account() + " " + usage.rates().tps() + " of " + usage.quota())
                .containsExactly("other 20.0 of 300", "acme 7.0 of 2000");
        assertThat(await(figures.accounts("acme", Recent.DEFAULT))).hasSize(1);
        refused(ErrorCode.ACCOUNT_NOT_EXIST, () -> await(figures.accounts("nobody", Recent.DEFAULT)));
    }

    @Test
    void refusalsCostNoUnitsAndShowWithTheirHolds() {
        burst(a.account("small", 10), SEND, 50);
        cluster.advance(6000);

        Rates rates = await(figures.accounts("small", Recent.DEFAULT)).get(0).rates();
        assertThat(rates.tps()).isEqualTo(1);
        assertThat(rates.refusedPerSecond()).isEqualTo(new Rates.Refused(4, 0, 0, 0, 4));
        var holds = tally.refusals().stream().mapToInt(Throttled::heldMillis).summaryStatistics();
        assertThat(rates.meanHoldMillis()).isPositive().isEqualTo(holds.getAverage());
        assertThat(rates.longestHoldMillis()).isEqualTo(holds.getMax());
    }

    @Test
    void anInstanceWritesOnceASecondAfterItsFirstAnswerAndNeverWhenIdle() {
        acme.call(SEND);
        cluster.advance(999);
        assertThat(rows("usage_sample")).isZero();

        new Traffic(cluster, 100).add(500, () -> tally.offer(acme, SEND)).run(5000);
        letFiguresSettle();
        assertThat(rows("usage_sample")).isEqualTo(6);

        long before = a.engine().datastores().side().transactions();
        cluster.advance(60_000);
        assertThat(a.engine().datastores().side().transactions()).isEqualTo(before);
    }

    @Test
    void drainingWritesTheSecondThatWasUnderWay() {
        burst(acme, SEND, 5);
        await(a.engine().drain());
        cluster.kill(a);
        letFiguresSettle();

        assertThat(unitsIn("acme", new Span(10, 1))).isEqualTo(5);
    }

    @Test
    void whatAFrozenInstanceCountedLandsInItsOwnSecondWhenItThaws() {
        burst(acme, SEND, 5);
        a.freeze();
        cluster.advance(100_000);
        acme.call(SEND);
        cluster.settle();

        assertThat(await(figures.history("acme", new Span(200, 1))).points())
                .filteredOn(point -> point.rates().tps() > 0)
                .map(History.Point::time)
                .containsExactly(Cluster.START_MILLIS);
    }

    @Test
    void oldSecondsBecomeMinutesWithoutLossAndGoAfterADay() {
        Client small = a.account("small", 10);
        new Traffic(cluster, 1000)
                .add(30, () -> tally.offer(small, SEND))
                .add(30, () -> tally.offer(small.on(b), SEND))
                .run(70_000);
        long admitted = tally.admitted();
        cluster.advance(3_600_000);

        cluster.together(() -> List.of(acme, acme.on(b)).forEach(client -> client.start(new Maintain())));
        cluster.settle();
        assertThat(rows("usage_sample")).isEqualTo(2);
        assertThat(rows("activity_sample")).isZero();
        assertThat(unitsIn("small", Span.of(86_400, null))).isEqualTo(admitted);
        assertThat(cluster.database().number("SELECT sum(calls) FROM refusal_sample WHERE span = 60"))
                .isEqualTo(4200 - admitted);

        cluster.advance(22 * 3_600_000L);
        acme.call(new Maintain());
        assertThat(unitsIn("small", Span.of(86_400, null))).isEqualTo(admitted);
        cluster.advance(3 * 3_600_000L);
        acme.call(new Maintain());
        assertThat(rows("usage_sample WHERE account_id = " + small.caller().accountId()))
                .isZero();
        assertThat(rows("refusal_sample")).isZero();
    }

    @Test
    void aSpanHasAboutThreeHundredStepsAndNoneFinerThanWhatIsKept() {
        assertThat(Span.of(null, null)).isEqualTo(new Span(300, 1));
        assertThat(Span.of(3600, null)).isEqualTo(new Span(3600, 60));
        assertThat(Span.of(86_400, null)).isEqualTo(new Span(86_400, 300));
        refused(ErrorCode.INVALID_ARGUMENT, () -> Span.of(601, 10));
    }
}
