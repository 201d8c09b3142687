package io.esclusa.flow;

import static io.esclusa.rig.Futures.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.Admit;
import io.esclusa.command.Maintain;
import io.esclusa.error.ErrorCode;
import io.esclusa.rig.Client;
import io.esclusa.rig.Futures;
import io.esclusa.rig.Instance;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AdmitTest extends OnCluster {
    private static final Admit CHECKOUT = from("");
    private static final Refusal CLOSED = Refusal.of(503, "text/html", "<h1>Back soon</h1>");

    private final Client other = a.account("other");

    @Test
    void anApplicationOrInterfaceWithoutARuleIsAdmitted() {
        shop(0).put(a);

        assertThat(passing(acme, new Admit("blog", "checkout", ""), 50)).isEqualTo(50);
        assertThat(passing(acme, new Admit("shop", "browse", ""), 50)).isEqualTo(50);
        assertThat(passing(acme, CHECKOUT, 50)).isZero();
    }

    @Test
    void itNeitherCostsQuotaNorNeedsAny() {
        Client small = a.account("small", 5);

        assertThat(passing(small, CHECKOUT, 100)).isEqualTo(100);
        assertThat(passing(small, Probe.SEND, 5)).isEqualTo(5);
        assertThat(passing(small, CHECKOUT, 100)).isEqualTo(100);
    }

    @ParameterizedTest
    @EnumSource
    void aRuleWithoutAnAccountGivesEachAccountItsOwnThreshold(Scope scope) {
        shop(5).per(scope).put(a);

        assertThat(passing(other, CHECKOUT, 50)).isEqualTo(5);
        assertThat(passing(acme, CHECKOUT, 50)).isEqualTo(5);
    }

    @Test
    void anotherAccountDoesNotMeetARuleThatNamesOne() {
        shop(5).only("acme", null).put(a);

        assertThat(passing(other, CHECKOUT, 50)).isEqualTo(50);
        assertThat(passing(acme, CHECKOUT, 50)).isEqualTo(5);
    }

    @Test
    void anApplicationsRulesAndRefusalAreItsOwnersAlone() {
        Rules.put(a, new FlowApplication("shop", "acme", CLOSED));
        shop(0).put(a);
        shop(2).named("theirs").only("other", null).put(a);

        assertThat(passing(acme, CHECKOUT, 5)).isZero();
        assertThat(lastRefusal().rule().refusal()).isEqualTo(CLOSED);
        assertThat(passing(other, CHECKOUT, 5)).isEqualTo(2);
        assertThat(lastRefusal().rule().refusal()).isNull();
    }

    @Test
    void aRulesRefusalComesBeforeItsApplications() {
        Refusal own = Refusal.of(null, null, "slow down");
        Rules.put(a, new FlowApplication("shop", null, CLOSED));
        shop(0).refusing(own).put(a);

        burst(acme, CHECKOUT, 1);

        assertThat(lastRefusal().rule().refusal()).isEqualTo(new Refusal(429, "text/plain", "slow down"));
    }

    @Test
    void deletingTheOwnerDoesNotHandItsRulesToEveryoneElse() {
        Rules.put(a, new FlowApplication("shop", "acme", null));
        shop(0).put(a);

        await(a.engine().operator().accounts().delete("acme"));
        cluster.advance(1000);

        assertThat(passing(other, CHECKOUT, 5)).isEqualTo(5);
        assertThat(cluster.database().number("SELECT count(*) FROM flow_rule")).isZero();
    }

    @ParameterizedTest
    @CsvSource({"INSTANCE, 5", "CLUSTER, 0"})
    void aCallersInstanceHasOneThresholdWhicheverOfOursItAsks(Scope scope, int passingOnSecond) {
        shop(5).per(scope).put(a);

        assertThat(passing(acme, from("web-1"), 3)).isEqualTo(3);
        assertThat(passing(acme.on(b), from("web-1"), 9)).isEqualTo(2);
        assertThat(passing(acme, from("web-2"), 9)).isEqualTo(passingOnSecond);
    }

    @Test
    void instancesBeyondTheBoundShareOneThresholdUntilOthersFallIdle() {
        Instance small = cluster.start("flow.max-caller-instances=3");
        shop(2).put(a);

        IntStream.range(0, 20).forEach(i -> burst(acme.on(small), from("made-up-" + i), 2));
        assertThat(passed()).hasSize(8);
        assertThat(meters()).isEqualTo(4);

        cluster.advance(1000);
        assertThat(passing(acme.on(small), from("new-1"), 2) + passing(acme.on(small), from("new-2"), 2))
                .isEqualTo(4);
    }

    @Test
    void maintenanceRemovesOnlyMetersThatHaveDrained() {
        shop(2).put(a);
        burst(acme, from("web-1"), 1);
        burst(acme, from("web-2"), 2);
        cluster.advance(500);

        acme.call(new Maintain());

        assertThat(cluster.database().text("SELECT string_agg(instance, ',') FROM flow_meter"))
                .isEqualTo("web-2");
    }

    @Test
    void aCallerCannotDrawOnTheRulesOfEsclusaOrInventEndlessNames() {
        List<Runnable> bad = List.of(
                () -> new Admit("esclusa", "SendMessage", ""),
                () -> new Admit("my shop", "checkout", ""),
                () -> new Admit("shop", "", ""),
                () -> new Admit("shop", "x".repeat(8193), ""),
                () -> from("x".repeat(129)),
                () -> from("nul\0"));

        bad.forEach(request -> Futures.refused(ErrorCode.INVALID_ARGUMENT, request));
    }

    private long meters() {
        return cluster.database().number("SELECT count(*) FROM flow_meter");
    }

    private static Admit from(String instance) {
        return new Admit("shop", "checkout", instance);
    }

    private static Rules shop(double qps) {
        return Rules.fastFailure(qps).on("shop", "checkout");
    }
}
