package io.esclusa.blackbox.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.DatabaseLink;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The network between an instance and its database breaks, and mends. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OutageIT {
    private static final String QUEUE = "orders";
    private static final Duration BEFORE_SDKS_GIVE_UP = Duration.ofSeconds(30);
    private static final Duration QUICK = Duration.ofSeconds(1);

    private final Database database = Database.fresh();

    @AutoClose
    private final DatabaseLink link = new DatabaseLink(database);

    @AutoClose
    private final Instance instance = Launch.on(database).through(link).start();

    private Account account;
    private MnsClient mns;

    @BeforeEach
    void storeOneMessage() {
        account = instance.operator().newAccount();
        mns = instance.mns(account);
        mns.createQueue(QUEUE);
        mns.send(QUEUE, "before");
    }

    @AfterEach
    void mend() {
        link.heal();
        // A half-open breaker lets one call through and may then open again.
        Wait.until(
                "service has resumed",
                () -> instance.isReady()
                        && IntStream.range(0, 20)
                                .allMatch(call ->
                                        mns.call("GET", "/queues/" + QUEUE).status() == 200));
    }

    @Test
    void aDatabaseThatIsDownGetsAQuick503AndServiceResumesByItself() {
        link.cut();

        assertUnavailable(trySend());
        assertUnavailable(mns.receive(QUEUE, 0));
        assertUnavailable(instance.functions(account).call("send", new FunctionsClient.Send(QUEUE, "during")));
        assertUnavailable(instance.operator().call("PUT", "/admin/accounts/new", "{}"));
        awaitQuickRefusals();
        Wait.until("it reports that it is not ready", () -> !instance.isReady());

        mend();
        mns.send(QUEUE, "after");
        assertThat(bodies()).containsExactlyInAnyOrder("before", "after");
    }

    @Test
    void aDatabaseThatFallsSilentGetsA503AndServiceResumesByItself() {
        link.silence();

        try (Load load = new Load(16, instance.endpoint())) {
            assertThat(load.send(16, mns.sendRequest(QUEUE, "during"))).allSatisfy(OutageIT::assertUnavailable);
        }
        awaitQuickRefusals();

        mend();
        mns.send(QUEUE, "after");
        assertThat(bodies()).containsExactlyInAnyOrder("before", "after");
    }

    @Test
    void aSendWhoseOutcomeIsUnknownIsNotRepeated() {
        Future<Reply> send = database.whileLocking("esclusa.payload", () -> {
            Future<Reply> blocked = instance.endpoint().sendAsync(mns.sendRequest(QUEUE, "once"));
            Wait.until(
                    "the send has reached the database",
                    () -> database.connectionsWhere("wait_event_type = 'Lock' and query like '%send(%'") > 0);
            link.loseAnswers();
            return blocked;
        });
        Wait.until("the send is committed", () -> database.connectionsWhere("state <> 'idle'") == 0);

        link.cut();
        link.heal();

        assertUnavailable(Wait.of(send));
        mend();
        assertThat(bodies()).containsExactlyInAnyOrder("before", "once");
    }

    @Test
    void aSlowDatabaseOnlySlowsTheAnswer() {
        link.slow(Duration.ofMillis(200));

        assertThat(trySend().expect(201).took()).isGreaterThanOrEqualTo(Duration.ofMillis(200));
    }

    @Test
    void aFaultThatIsNoOutageGetsA500WhoseCauseIsOnlyInTheLog() {
        database.execute("alter table esclusa.payload add constraint made_up_rule check (false) not valid");
        Reply reply = trySend();
        database.execute("alter table esclusa.payload drop constraint made_up_rule");

        assertThat(reply.expectError(500, "InternalError").body()).doesNotContain("made_up_rule");
        Wait.until(
                "the fault is logged",
                () -> instance.log().contains(reply.problem().requestId()));
        assertThat(instance.log()).contains("made_up_rule");
    }

    private Reply trySend() {
        return instance.endpoint().send(mns.sendRequest(QUEUE, "during"));
    }

    private void awaitQuickRefusals() {
        assertUnavailable(Wait.until(
                "refusals are quick", this::trySend, reply -> reply.took().compareTo(QUICK) < 0));
    }

    private List<String> bodies() {
        return instance.functions(account).batchReceive(QUEUE, 16).stream()
                .map(FunctionsClient.Message::body)
                .toList();
    }

    private static void assertUnavailable(Reply reply) {
        assertThat(reply.expectError(503, "ServiceUnavailable").took()).isLessThan(BEFORE_SDKS_GIVE_UP);
    }
}
