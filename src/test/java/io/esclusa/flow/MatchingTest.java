package io.esclusa.flow;

import static io.esclusa.flow.OnCluster.Probe.SEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.call.Operation;
import io.esclusa.command.Admit;
import io.esclusa.flow.FlowRecorder.Outcome;
import io.esclusa.rig.Client;
import io.esclusa.rig.Tally;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MatchingTest extends OnCluster {

    @Test
    void aRuleCanBeNarrowedToAnAccountAndAQueue() {
        Client other = a.account("other");
        Rules.fastFailure(0).only("acme", "orders").put(a);

        assertThat(passing(acme, Probe.to("orders"), 1)).isZero();
        assertThat(passing(acme, Probe.to("mail"), 1)).isOne();
        assertThat(passing(other, Probe.to("orders"), 1)).isOne();
        assertThat(passing(acme, new Probe(Operation.BATCH_SEND_MESSAGE, "orders"), 1))
                .isOne();
    }

    @ParameterizedTest
    @EnumSource
    void allAccountsShareARuleThatProtectsEsclusaItself(Scope scope) {
        Client other = a.account("other");
        Rules.fastFailure(5).per(scope).put(a);

        assertThat(passing(acme, SEND, 3)).isEqualTo(3);
        assertThat(passing(other, SEND, 3)).isEqualTo(2);
    }

    @Test
    void aRuleCountsRequestsNotMessages() {
        Rules.fastFailure(3).on(FlowApplication.ESCLUSA, "*Send*").put(a);

        assertThat(passing(acme, new Tally.Probe(Operation.BATCH_SEND_MESSAGE, 16), 5))
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"INSTANCE, INSTANCE", "INSTANCE, CLUSTER", "CLUSTER, INSTANCE", "CLUSTER, CLUSTER"})
    void aRequestThatOneRuleRefusesTakesNothingFromTheOthers(Scope broad, Scope narrow) {
        Rules.fastFailure(10).named("broad").per(broad).put(a);
        Rules.fastFailure(2).named("narrow").per(narrow).only(null, "hot").put(a);

        assertThat(passing(acme, Probe.to("hot"), 8)).isEqualTo(2);
        assertThat(lastRefusal().rule().name()).isEqualTo("narrow");
        assertThat(passing(acme, SEND, 20)).isEqualTo(8);
        assertThat(lastRefusal().rule().name()).isEqualTo("broad");
    }

    @Test
    void aRefusedRequestCostsNoQuota() {
        Client small = a.account("small", 5);
        Rules.fastFailure(0).only(null, "closed").put(a);
        burst(small, Probe.to("closed"), 100);

        assertThat(passing(small, SEND, 5)).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource({"FAST_FAILURE, INSTANCE, 15", "FAST_FAILURE, CLUSTER, 15", "WAITING_IN_LINE, CLUSTER, 14"})
    void aDryRunOnlyCounts(Effect effect, Scope scope, int wouldRefuse) {
        List<Outcome> outcomes = recorded();
        Rules.of(effect, 5, 1000).per(scope).dryRun().put(a);

        assertThat(passing(acme, SEND, 20)).isEqualTo(20);
        assertThat(outcomes).filteredOn(Outcome.DRY_RUN_REFUSED::equals).hasSize(wouldRefuse);
        assertThat(outcomes).filteredOn(Outcome.PASSED::equals).hasSize(20);
    }

    @Test
    void everyDecisionIsRecordedOnceWithOrWithoutARule() {
        List<Outcome> outcomes = recorded();
        Rules.line(5, 200).put(a);

        burst(acme, new Admit("shop", "checkout", ""), 1);
        burst(acme, SEND, 3);
        cluster.advance(200);

        assertThat(outcomes).containsExactly(Outcome.PASSED, Outcome.PASSED, Outcome.REFUSED, Outcome.PASSED);
    }

    @ParameterizedTest
    @CsvSource({
        "/a, /a, true",
        "/a, /a/, false",
        "/a, /A, false",
        "*, /any/thing, true",
        "/a/*, /a/, true",
        "/a/*, /a/b/c, true",
        "/a/**, /a/b/c, true",
        "/a/*, /a, false",
        "*.php, /x.php, true",
        "*.php, /xaphp, false",
        "/u/*/posts, /u/7/posts, true",
        "/u/*/posts, /u/posts, false",
        "a*b*c, acb, false",
        "a*bc*c, abc, false",
        "a*bc*c, abcc, true"
    })
    void aStarStandsForAnyRunOfCharacters(String pattern, String name, boolean matches) {
        assertThat(Interfaces.matcher(pattern).test(name)).isEqualTo(matches);
    }

    private List<Outcome> recorded() {
        List<Outcome> outcomes = new CopyOnWriteArrayList<>();
        a.engine().flow().recordTo((subject, outcome, rules) -> outcomes.add(outcome));
        return outcomes;
    }
}
