package io.esclusa.flow;

import static io.esclusa.flow.OnCluster.Probe.SEND;
import static io.esclusa.rig.Futures.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.call.Hangup;
import io.esclusa.command.SendMessage;
import io.esclusa.message.Draft;
import io.esclusa.rig.Client;
import io.esclusa.rig.Instance;
import io.esclusa.rig.TestQueue;
import io.vertx.core.Future;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LineTest extends OnCluster {

    @ParameterizedTest
    @EnumSource
    void theOperationOfAClientThatHangsUpInLineNeverRuns(Scope scope) {
        TestQueue queue = acme.queue("orders");
        Rules.line(5, 5000).per(scope).put(a);
        List<Hangup> clients = burst(acme, new SendMessage(queue.name(), Draft.of("m")), 5);

        clients.get(1).signal();
        clients.get(3).signal();
        cluster.advance(5000);

        assertThat(queue.counts().active()).isEqualTo(3);
        assertThat(passed()).extracting(Answer::number).containsExactly(0, 2, 4);
        assertThat(passTimes()).as("those behind move up").isEqualTo(every(200, 0, 3));
        assertThat(inLine(a)).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void theTurnsOfThoseWhoLeftGoToNewArrivals(Scope scope) {
        Rules.line(5, 1000).per(scope).put(a);
        burst(acme, SEND, 6).forEach(Hangup::signal);
        cluster.advance(300);

        burst(acme, SEND, 10);
        cluster.advance(2000);

        assertThat(passTimes()).containsExactly(0L, 400L, 600L, 800L, 1000L, 1200L);
    }

    @ParameterizedTest
    @EnumSource
    void switchingARuleOffLetsEveryLineThroughWithinASecond(Scope scope) {
        Rules.line(0.5, 30_000).per(scope).put(a);
        burst(acme, SEND, 5);
        burst(acme.on(b), SEND, 5);

        Rules.line(0.5, 30_000).per(scope).off().put(a);
        cluster.settle();
        assertThat(inLine(a)).as("on the instance that took the change").isZero();
        cluster.advance(999);

        assertThat(passed()).hasSize(10);
    }

    @ParameterizedTest
    @EnumSource
    void anEditRetimesThoseInLineInTheirOrder(Scope scope) {
        Rules.line(0.5, 30_000).per(scope).put(a);
        burst(acme.on(b), SEND, 6);

        Rules.line(10, 30_000).per(scope).put(a);
        cluster.advance(2000);

        long noticed = passTimes().get(1);
        assertThat(noticed).isLessThan(1000);
        assertThat(passTimes().subList(1, 6)).isEqualTo(every(100, noticed, 5));
        assertThat(passed()).extracting(Answer::number).isSorted();
    }

    @Test
    void anEditRefusesThoseWhoseNewTurnLiesBeyondTheTimeout() {
        Rules.line(5, 5000).put(a);
        burst(acme, SEND, 11);

        Rules.line(1, 3000).put(a);
        cluster.advance(5000);

        assertThat(passTimes()).containsExactly(0L, 0L, 1000L, 2000L, 3000L);
        assertThat(refused()).hasSize(6).allMatch(answer -> answer.answeredMillis() == 0);
    }

    @Test
    void noRunOfEditsKeepsARequestPastItsDeadline() {
        Rules.line(1, 30_000).put(a);
        burst(acme, SEND, 31);
        cluster.advance(20_000);

        Rules.line(0.2, 30_000).put(a);
        cluster.advance(13_000);

        assertThat(passTimes().subList(21, passTimes().size())).containsExactly(20_000L, 25_000L, 30_000L);
        assertThat(refused()).hasSize(7);
    }

    @Test
    void aLineIsUndisturbedByOtherRulesAndByPuttingItsOwnAgain() {
        Rules.line(5, 5000).put(a);
        burst(acme, SEND, 5);
        cluster.advance(100);

        Rules.line(5, 5000).put(a);
        Rules.fastFailure(1).named("other").on("shop", "*").put(a);
        cluster.advance(1000);

        assertThat(passTimes()).isEqualTo(every(200, 0, 5));
    }

    @Test
    void aRequestInTwoLinesWaitsForTheLaterTurn() {
        Rules.line(10, 5000).named("all").put(a);
        Rules.line(1, 5000).named("slow").only(null, "slow").per(Scope.CLUSTER).put(a);

        burst(acme, Probe.to("slow"), 3);
        burst(acme, SEND, 1);
        cluster.advance(3000);

        assertThat(passTimes()).containsExactly(0L, 300L, 1000L, 2000L);
    }

    @Test
    void aThawedInstanceDoesNotServeItsLineUnderOldRules() {
        Rules.line(5, 5000).put(a);
        burst(acme.on(b), SEND, 5);
        b.freeze();
        Rules.fastFailure(0).put(a);
        cluster.advance(1000);

        b.thaw();
        cluster.advance(1000);

        assertThat(passed()).hasSize(1);
        assertThat(refused()).hasSize(4);
    }

    @Test
    void turnsMissedInAFreezeDoNotGoOutInABurst() {
        Rules.line(5, 5000).put(a);
        burst(acme, SEND, 5);
        a.freeze();
        cluster.advance(10_000);

        a.thaw();
        cluster.advance(1000);

        assertThat(passTimes().subList(1, 5)).isEqualTo(every(200, 10_000, 4));
    }

    @ParameterizedTest
    @EnumSource
    void oneAccountGetsHalfOfTheSeatsAndTheExcessIsRefusedAtOnce(Scope scope) {
        Instance small = cluster.start("flow.max-waiting=10");
        Client other = small.account("other");
        Rules.line(5, 30_000).per(scope).put(a);
        burst(acme.on(small), SEND, 1);

        burst(acme.on(small), SEND, 20);
        assertThat(inLine(small)).isEqualTo(5);
        burst(other, SEND, 20);

        assertThat(inLine(small)).isEqualTo(10);
        assertThat(refused()).hasSize(30);
    }

    @Test
    void largeMessagesTakeSeveralSeats() {
        Instance small = cluster.start("flow.max-waiting=32");
        SendMessage large = new SendMessage(acme.queue("orders").name(), Draft.of("x".repeat(60_000)));
        Rules.line(5, 30_000).put(a);

        burst(acme.on(small), large, 10);
        assertThat(inLine(small)).isEqualTo(2);
        cluster.advance(400);
        burst(acme.on(small), large, 10);

        assertThat(inLine(small)).isEqualTo(2);
    }

    @Test
    void drainingAnswersThoseInLineAndLetsNobodyElseWait() {
        Rules.line(5, 5000).put(a);
        burst(acme, SEND, 5);

        await(a.engine().drain());
        burst(acme, SEND, 1);

        assertThat(refused()).hasSize(5);
        cluster.advance(1000);
        assertThat(passing(acme, SEND, 2)).isEqualTo(1);
    }

    private static int inLine(Instance instance) {
        return await(instance.engine()
                .loop()
                .submit(() -> Future.succeededFuture(instance.engine().flow().waiting())));
    }
}
