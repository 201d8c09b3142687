package io.esclusa.alert;

import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Futures.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.Maintain;
import io.esclusa.error.ErrorCode;
import io.esclusa.page.PageRequest;
import io.esclusa.push.Parcel;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.Tally;
import io.esclusa.rig.Targets;
import io.esclusa.rig.TestQueue;
import io.esclusa.rig.TestTopic;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertTest {
    private static final PageRequest ALL = PageRequest.of(null, null, null);

    @RegisterExtension
    final Cluster cluster = new Cluster();

    private final Instance a = cluster.start("consumption.max-count=20");
    private final Instance b = cluster.start("consumption.max-count=20");
    private final Client acme = a.account("acme", 100);
    private final Client timer = a.account("timer");
    private final TestQueue orders = acme.queue("orders");
    private final Alerts alerts = a.engine().operator().alerts();
    private final Targets.Server hook = cluster.targets().server("pager");

    @Test
    void anAlertFiresOnceWhenItHasHeldAndClearsOnceThoughTwoInstancesWatch() {
        put(new AlertRule("deep", Metric.BACKLOG, null, "*", null, 5, 10, hook.url(), true));
        orders.fill(4);
        watch(20);
        assertThat(await(alerts.active(null))).isEmpty();

        orders.send("fifth");
        watch(10);
        assertThat(await(alerts.active("acme"))).map(Alert::status).containsExactly(Alert.Status.PENDING);
        assertThat(posts()).isEmpty();
        watch(20);
        assertThat(posts())
                .containsExactly("Firing deep: BACKLOG of account acme, queue orders, is 5, against a threshold of 5.");
        assertThat(await(alerts.active("timer"))).isEmpty();

        orders.deleteAll(orders.receive(3));
        watch(20);
        assertThat(posts())
                .hasSize(2)
                .endsWith("Cleared deep: BACKLOG of account acme, queue orders, is 2, against a threshold of 5.");
        assertThat(await(alerts.active(null))).isEmpty();
    }

    @Test
    void aSpikeShorterThanTheRulesTimePostsNothing() {
        put(new AlertRule("deep", Metric.BACKLOG, "acme", "orders", null, 1, 10, hook.url(), true));
        for (int spike = 0; spike < 3; spike++) {
            orders.send("brief");
            watch(8);
            orders.delete(orders.receiveOne());
            watch(2);
        }
        assertThat(posts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "TPS,,,20",
        "TPS,orders,,15",
        "TPS,,news,5",
        "QUOTA_SHARE,,,0.2",
        "BACKLOG,,*,50",
        "STORED_BYTES,,,",
        "STORED_BYTES,orders,,"
    })
    void aRuleFiresAtItsThresholdAndNotAboveIt(Metric metric, String queue, String topic, Double reading) {
        TestTopic news = TestTopic.create(acme, "news");
        news.subscribe("hook", cluster.targets().server("slow").hangs().url(), null, null);
        cluster.advance(20_000);
        for (int second = 0; second < 5; second++) {
            orders.on(b).fill(30);
            IntStream.range(0, 10).forEach(i -> news.publish("x"));
            cluster.advance(1000);
        }
        double threshold = reading != null
                ? reading
                : cluster.database()
                        .number("SELECT sum(octet_length(data)) FROM payload JOIN queue q ON q.id = queue_id"
                                + (queue == null ? "" : " WHERE name = 'orders'"));
        put(new AlertRule("at", metric, "acme", queue, topic, threshold, 0, null, true));
        put(new AlertRule("above", metric, "acme", queue, topic, threshold * 1.01, 0, null, true));
        put(new AlertRule("off", metric, "acme", queue, topic, threshold, 0, null, false));
        put(new AlertRule("elsewhere", metric, "timer", queue, topic, threshold, 0, null, true));
        watch(2);

        assertThat(await(alerts.active(null)))
                .map(alert -> alert.rule() + " " + alert.status() + " " + alert.value())
                .containsExactly("at FIRING " + threshold);
    }

    @Test
    void refusalsFireAndClearByThemselvesWhenTheTrafficStops() {
        put(new AlertRule("throttled", Metric.REFUSALS, null, null, null, 1, 0, hook.url(), true));
        cluster.advance(1000);
        cluster.together(() -> new Tally().offer(acme, Tally.Probe.SEND, 150));
        watch(20);

        assertThat(posts())
                .containsExactly(
                        "Firing throttled: REFUSALS of account acme is 5, against a threshold of 1.",
                        "Cleared throttled: REFUSALS of account acme is 0, against a threshold of 1.");
    }

    @Test
    void aMarkedConsumerFiresForItsAccountAndForItsQueue() {
        put(new AlertRule("account", Metric.MARKED_CONSUMERS, null, null, null, 1, 0, null, true));
        put(new AlertRule("queue", Metric.MARKED_CONSUMERS, null, "*", null, 1, 0, null, true));
        orders.fill(32);
        orders.receive(16);
        orders.receive(16);
        watch(40);

        assertThat(await(alerts.active(null)))
                .map(alert -> alert.rule() + " " + alert.queue())
                .containsExactly("account null", "queue orders");
    }

    @Test
    void aWebhookThatWasDownGetsTheFiringAndThenTheClearing() {
        put(new AlertRule(
                "deep", Metric.BACKLOG, null, "*", null, 1, 0, hook.answers(503).url(), true));
        orders.send("one");
        watch(10);
        orders.delete(orders.receiveOne());
        watch(30);
        assertThat(hook.gapsMillis()).containsExactly(2000L, 4000L, 8000L, 16_000L);
        assertThat(await(alerts.events(null, ALL)).entries().get(1).lastError()).isEqualTo("It answered 503.");

        hook.answers(204);
        watch(60);
        assertThat(posts()).map(text -> text.split(" ", 2)[0]).hasSize(7).endsWith("Firing", "Firing", "Cleared");
        assertThat(await(alerts.events(null, ALL)).entries())
                .map(AlertEvent::delivery)
                .containsExactly(AlertEvent.Delivery.DELIVERED, AlertEvent.Delivery.DELIVERED);
    }

    @Test
    void aPostIsMadeAgainWithItsIdIfItsInstanceDiesAndIsGivenUpAfterADay() {
        put(new AlertRule(
                "deep", Metric.BACKLOG, null, "*", null, 1, 0, hook.hangs().url(), true));
        orders.send("one");
        watch(28);
        assertThat(posts()).hasSize(1);

        hook.answers(500);
        watch(4);
        assertThat(hook.pushes())
                .hasSize(2)
                .map(push -> ((Parcel.Report) push.parcel()).id())
                .containsOnly(Long.toString(
                        await(alerts.events(null, ALL)).entries().get(0).id()));
        cluster.advance(86_400_000);
        watch(2);
        assertThat(await(alerts.events(null, ALL)).entries().get(0).delivery()).isEqualTo(AlertEvent.Delivery.GIVEN_UP);
    }

    @Test
    void editingAFiringRuleDoesNotFireAgainAndDeletingItClearsAndBothAreRecorded() {
        put(new AlertRule("deep", Metric.BACKLOG, "acme", "*", null, 1, 0, hook.url(), true));
        orders.fill(3);
        watch(2);
        put(new AlertRule("deep", Metric.BACKLOG, "acme", "*", null, 2, 60, hook.url(), true));
        watch(4);
        assertThat(posts()).hasSize(1);

        await(alerts.rules().delete("deep"));
        watch(4);
        assertThat(posts()).hasSize(2).last().asString().startsWith("Cleared deep");
        assertThat(await(a.engine().operator().changes().list("acme", ALL)).entries())
                .filteredOn(change -> change.kind().equals("alert-rule"))
                .hasSize(3)
                .allSatisfy(change -> assertThat(change.before() + change.after())
                        .contains("pager.invalid")
                        .doesNotContain("/hook"));
    }

    @Test
    void aRuleThatCouldNeverWorkIsRefusedWithTheReason() {
        assertRefused("queue or a topic", () -> new AlertRule("r", Metric.BACKLOG, null, null, null, 1, 0, null, true));
        assertRefused("QUOTA_SHARE", () -> new AlertRule("r", Metric.QUOTA_SHARE, null, "q", null, 1, 0, null, true));
        assertRefused("threshold", () -> new AlertRule("r", Metric.TPS, null, null, null, 0, 0, null, true));
        assertRefused("webhook", () -> new AlertRule("r", Metric.TPS, null, null, null, 1, 0, "pager", true));
        assertRefused(
                "ALLOWED_RANGES",
                () -> put(new AlertRule("r", Metric.TPS, null, null, null, 1, 0, "http://127.0.0.1:1/", true)));
        refused(
                ErrorCode.ACCOUNT_NOT_EXIST,
                () -> put(new AlertRule("r", Metric.TPS, "nobody", null, null, 1, 0, null, true)));
    }

    private static void assertRefused(String words, Runnable action) {
        assertThat(refused(ErrorCode.INVALID_ARGUMENT, action)).hasMessageContaining(words);
    }

    private void put(AlertRule rule) {
        await(alerts.rules().put(rule));
    }

    /** Both instances run their housekeeping at the same moment, every two seconds. */
    private void watch(int seconds) {
        for (int passed = 0; passed < seconds; passed += 2) {
            cluster.advance(2000);
            cluster.together(() -> List.of(timer, timer.on(b)).forEach(client -> client.start(new Maintain())));
            cluster.settle();
        }
    }

    private List<String> posts() {
        return hook.pushes().stream()
                .map(push -> new JsonObject(((Parcel.Report) push.parcel()).json()).getString("text"))
                .toList();
    }
}
