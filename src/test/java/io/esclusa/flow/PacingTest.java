package io.esclusa.flow;

import static io.esclusa.flow.OnCluster.Probe.SEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.esclusa.command.Admit;
import io.esclusa.rig.Instance;
import io.esclusa.rig.Traffic;
import io.esclusa.throttle.Policy;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class PacingTest extends OnCluster {

    @ParameterizedTest
    @EnumSource
    void ofAHundredAtOnceALineOfFivePerSecondPassesTwentySixInOrder(Scope scope) {
        Rules.line(5, 5000).per(scope).put(a);

        burst(acme, SEND, 100);
        assertThat(refused()).hasSize(74).allMatch(answer -> answer.number() >= 26);
        cluster.advance(6000);

        assertThat(passTimes()).isEqualTo(every(200, 0, 26));
        assertThat(passed()).extracting(Answer::number).isSorted();
    }

    @ParameterizedTest
    @EnumSource
    void fastFailurePassesItsThresholdAndRefusesTheRestWithoutDelay(Scope scope) {
        Rules.fastFailure(100).per(scope).named("sends").put(a);

        new Traffic(cluster, 10).add(300, () -> offer(acme, SEND)).run(4000);

        assertThat(passedBetween(1000, 4000)).isEqualTo(300);
        assertThat(refused())
                .hasSize(1200 - passed().size())
                .allMatch(answer -> answer.answeredMillis() == answer.arrivedMillis());
        assertThat(lastRefusal().rule().name()).isEqualTo("sends");
        assertThat(lastRefusal().policy()).isEqualTo(Policy.FLOW_RULE);
        assertThat(lastRefusal().heldMillis()).isZero();
    }

    static Stream<Arguments> thresholds() {
        return Stream.of(0.2, 999.0, 1001.0, 1500.0, 2001.0, 20_000.0)
                .flatMap(qps -> Stream.of(Effect.values())
                        .flatMap(effect -> Stream.of(Scope.values()).map(scope -> Arguments.of(qps, effect, scope))));
    }

    @ParameterizedTest
    @MethodSource("thresholds")
    void theRateIsWithinOnePercentOfAnyThreshold(double qps, Effect effect, Scope scope) {
        int tickMillis = qps < 1 ? 2000 : 50;
        long measuredMillis = qps < 1 ? 100_000 : 500;
        long filledMillis = qps < 1 ? 20_000 : 600;
        Admit outsideTheQuota = new Admit("shop", "checkout", "");
        Rules.of(effect, qps, 2 * tickMillis).per(scope).on("shop", "checkout").put(a);

        new Traffic(cluster, tickMillis)
                .add(3 * qps, () -> offer(acme, outsideTheQuota))
                .run(filledMillis + measuredMillis);

        assertThat(passedBetween(filledMillis, filledMillis + measuredMillis) * 1000.0 / measuredMillis)
                .isCloseTo(qps, withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource({
        "FAST_FAILURE, INSTANCE, 100",
        "FAST_FAILURE, CLUSTER, 50",
        "WAITING_IN_LINE, INSTANCE, 100",
        "WAITING_IN_LINE, CLUSTER, 50"
    })
    void twoInstancesHaveAThresholdEachUnlessItIsTheClusters(Effect effect, Scope scope, long inTenSeconds) {
        Rules.of(effect, 5, 1000).per(scope).put(a);

        new Traffic(cluster, 100)
                .add(20, () -> offer(acme, SEND))
                .add(20, () -> offer(acme.on(b), SEND))
                .run(12_000);

        assertThat(passedBetween(2000, 12_000)).isEqualTo(inTenSeconds);
    }

    @Test
    void theClustersLineKeepsItsIntervalAcrossInstances() {
        Rules.line(5, 5000).per(Scope.CLUSTER).put(a);

        for (int i = 0; i < 5; i++) {
            burst(acme, SEND, 1);
            burst(acme.on(b), SEND, 1);
        }
        cluster.advance(3000);

        assertThat(passTimes()).isEqualTo(every(200, 0, 10));
    }

    @ParameterizedTest
    @EnumSource
    void idleTimeEarnsALineNoCredit(Scope scope) {
        Rules.line(5, 5000).per(scope).put(a);
        burst(acme, SEND, 1);
        cluster.advance(60_000);

        burst(acme, SEND, 3);
        cluster.advance(1000);

        assertThat(passTimes()).containsExactly(0L, 60_000L, 60_200L, 60_400L);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0.2, 2", "2, 2", "7.5, 7", "100, 100"})
    void fastFailureAllowsABurstOfOneSecondAndAtLeastTwo(double qps, int burst) {
        Rules.fastFailure(qps).put(a);

        assertThat(passing(acme, SEND, 200)).isEqualTo(burst);
    }

    @ParameterizedTest
    @EnumSource
    void aLineAtZeroRefusesEverything(Scope scope) {
        Rules.line(0, 5000).per(scope).put(a);

        burst(acme, SEND, 3);

        assertThat(refused()).hasSize(3);
    }

    @Test
    void aRefusalSaysWhenToRetry() {
        Rules.fastFailure(0.1).put(a);

        burst(acme, SEND, 3);

        assertThat(lastRefusal().retryAfterSeconds()).isEqualTo(10);
    }

    @Test
    void aFloodOfRefusalsCostsTheDatabaseNothing() {
        Rules.fastFailure(5).per(Scope.CLUSTER).put(a);
        burst(acme, SEND, 10);
        long before = a.engine().datastores().hot().transactions();

        burst(acme, SEND, 1000);

        assertThat(refused()).hasSize(1005);
        assertThat(a.engine().datastores().hot().transactions()).isEqualTo(before);
    }

    @Test
    void requestsThatArriveTogetherShareOneBooking() {
        Rules.fastFailure(1000).per(Scope.CLUSTER).on("shop", "*").put(a);
        Instance cold = cluster.start();

        assertThat(passing(acme.on(cold), new Admit("shop", "checkout", ""), 500))
                .isEqualTo(500);
        assertThat(cold.engine().datastores().hot().transactions())
                .as("the rules, and the booking")
                .isEqualTo(2);
    }
}
