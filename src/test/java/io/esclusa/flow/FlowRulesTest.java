package io.esclusa.flow;

import static io.esclusa.flow.OnCluster.Probe.SEND;
import static io.esclusa.rig.Futures.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.changes.Actor;
import io.esclusa.changes.ChangeEntry;
import io.esclusa.command.Admit;
import io.esclusa.db.Datastore;
import io.esclusa.error.ErrorCode;
import io.esclusa.page.PageRequest;
import io.esclusa.rig.Futures;
import io.esclusa.rig.Instance;
import io.esclusa.rig.Traffic;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FlowRulesTest extends OnCluster {
    private static final PageRequest ALL = PageRequest.of(null, null, null);
    private static final Admit CHECKOUT = new Admit("shop", "checkout", "");

    private final FlowRules flow = a.engine().operator().flow();

    @Test
    void aRuleIsReadBackAsItWasPut() {
        FlowRule rule = Rules.line(0.25, 1234)
                .per(Scope.CLUSTER)
                .only("acme", "orders")
                .dryRun()
                .off()
                .refusing(Refusal.of(503, "text/html", "<p>Größe 😀</p>"))
                .put(a);

        FlowRule read = await(flow.rules().get("rule"));
        assertThat(read).isEqualTo(rule);
        assertThat(rules()).containsExactly(rule);
    }

    @Test
    void aChangeActsAtOnceWhereItWasMadeAndWithinASecondElsewhere() {
        burst(acme, SEND, 1);
        burst(acme.on(b), SEND, 1);

        Rules.fastFailure(0).put(a);
        assertThat(passing(acme, SEND, 1)).isZero();
        b.freeze();
        cluster.advance(900);
        assertThat(passing(acme.on(b), SEND, 1)).as("with no timer's help").isZero();

        delete("rule");
        assertThat(passing(acme, SEND, 1)).isOne();
    }

    @Test
    void aColdInstanceAsksOnceAnIdleOneNeverAndABusyOneTwiceASecond() {
        Rules.line(1000, 1000).on("shop", "*").put(a);
        Instance cold = cluster.start();
        Datastore datastore = cold.engine().datastores().hot();

        burst(acme.on(cold), CHECKOUT, 10);
        cluster.advance(60_000);
        assertThat(datastore.transactions()).isOne();

        new Traffic(cluster, 100).add(100, () -> offer(acme.on(cold), CHECKOUT)).run(5000);
        assertThat(datastore.transactions()).isBetween(10L, 12L);
    }

    @Test
    void aTransactionThatFailsChangesAndRecordsNothing() {
        Futures.refused(
                ErrorCode.ACCOUNT_NOT_EXIST,
                () -> await(a.engine()
                        .datastores()
                        .operator()
                        .transaction(session -> flow.rules()
                                .shelf()
                                .put(
                                        session,
                                        Actor.OPERATOR,
                                        Rules.fastFailure(0).build())
                                .call(() -> flow.applications()
                                        .shelf()
                                        .put(session, Actor.OPERATOR, new FlowApplication("shop", "nobody", null))))));

        assertThat(rules()).isEmpty();
        assertThat(recorded()).isEmpty();
    }

    @Test
    void everyChangeIsRecordedButNotAPutOfWhatIsThere() {
        Rules.fastFailure(5).only("acme", null).put(a);
        Rules.fastFailure(5).only("acme", null).put(a);
        Rules.line(0.5, 800).only("acme", null).off().put(a);
        delete("rule");
        delete("rule");

        assertThat(recorded())
                .allMatch(entry -> "acme".equals(entry.account()))
                .extracting(ChangeEntry::after)
                .containsExactly(
                        null,
                        "esclusa SendMessage, account acme: 0.5 QPS per instance, waiting in line up to 800 ms, switched off",
                        "esclusa SendMessage, account acme: 5 QPS per instance, fast failure");
    }

    @Test
    void theNumberOfRulesIsBoundedButTheLastCanStillBeEdited() {
        cluster.database().execute("""
                INSERT INTO flow_rule (name, application, interface, enabled, dry_run, qps, effect, timeout_ms, scope)
                SELECT 'r' || n, 'shop', '*', true, false, 1, 'FAST_FAILURE', 0, 'INSTANCE'
                FROM generate_series(1, 999) n""");
        Rules.fastFailure(1).put(a);
        Rules.fastFailure(2).put(a);

        Futures.refused(
                ErrorCode.INVALID_ARGUMENT,
                () -> Rules.fastFailure(1).named("more").put(a));
        assertThat(rules()).hasSize(1000);
    }

    @Test
    void aRuleForAnInterfaceThatOnlyANewerInstanceKnowsStopsNoOther() {
        Rules.fastFailure(0).named("newer").put(a);
        cluster.database().execute("UPDATE flow_rule SET interface = 'FutureOperation'");
        Rules.fastFailure(2).put(a);

        assertThat(passing(acme, SEND, 5)).isEqualTo(2);
    }

    @Test
    void aBadRuleIsRefusedWithTheFieldAtFault() {
        Map<String, Runnable> bad = Map.of(
                "qps", () -> Rules.fastFailure(-1),
                "qps must", () -> Rules.fastFailure(Double.NaN),
                "timeoutMs", () -> Rules.line(1, 30_001),
                "SendMessage, ",
                        () -> Rules.fastFailure(1).on("esclusa", "Sendmessage").put(a),
                "interface", () -> Rules.fastFailure(1).on("shop", "a\nb"),
                "queue", () -> Rules.fastFailure(1).on("shop", "*").only(null, "orders"),
                "name", () -> Rules.fastFailure(1).named("a b").build(),
                "refusal.status", () -> Refusal.of(200, null, null),
                "refusal.contentType", () -> Refusal.of(null, "text/html\r\nSet-Cookie: a=b", null),
                "refusal.body", () -> Refusal.of(null, null, "\0"));

        bad.forEach((field, action) ->
                assertThat(Futures.refused(ErrorCode.INVALID_ARGUMENT, action)).hasMessageContaining(field));
    }

    private void delete(String name) {
        await(flow.rules().delete(name));
    }

    private List<FlowRule> rules() {
        return await(flow.rules().list(ALL)).entries();
    }

    private List<ChangeEntry> recorded() {
        return await(a.engine().operator().changes().list(null, ALL)).entries().stream()
                .filter(entry -> entry.kind().equals("flow-rule"))
                .toList();
    }
}
