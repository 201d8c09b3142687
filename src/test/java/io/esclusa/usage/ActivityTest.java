package io.esclusa.usage;

import static io.esclusa.rig.Futures.await;
import static io.esclusa.rig.Futures.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.command.Admit;
import io.esclusa.command.Command;
import io.esclusa.command.Maintain;
import io.esclusa.command.Services;
import io.esclusa.error.ErrorCode;
import io.esclusa.flow.Effect;
import io.esclusa.flow.Scope;
import io.esclusa.flow.Threshold;
import io.esclusa.page.Page;
import io.esclusa.page.PageRequest;
import io.esclusa.queue.MessageCounts;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.TestQueue;
import io.esclusa.rig.TestTopic;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ActivityTest extends OnFigures {
    private record Slow(Promise<Void> done) implements Command<Void> {
        @Override
        public Operation operation() {
            return Operation.SEND_MESSAGE;
        }

        @Override
        public Future<Void> run(Call call, Services services) {
            return done.future();
        }
    }

    @Test
    void aQueueShowsItsTpsItsThreeCountsItsBytesAndItsOldestMessage() {
        acme.queue("empty");
        TestQueue orders = acme.queue("orders");
        orders.send("x".repeat(5000));
        cluster.advance(2000);
        orders.on(b).fill(16);
        orders.send(TestQueue.draft("later", 600, 8));
        orders.receive(2);
        letFiguresSettle();

        List<ResourceUsage> queues = queues("acme");
        assertThat(queues.get(0))
                .isEqualTo(new ResourceUsage("acme", "empty", 0.1, 0.1, 0, MessageCounts.NONE, 0, null, true));
        long bytes = await(a.engine().operator().quotas().usage("acme")).storedBytes();
        assertThat(bytes).isGreaterThan(5000);
        assertThat(queues.get(1))
                .isEqualTo(new ResourceUsage(
                        "acme", "orders", 2, 0.5, 0, new MessageCounts(15, 2, 1), bytes, 5000L, true));
    }

    @Test
    void aDeepQueueIsAnsweredFromItsCensusWithAnEstimateOfItsBytes() {
        acme.queue("deep").send("x".repeat(100));
        long each = queues("acme").get(0).storedBytes();
        cluster.database().execute("""
                INSERT INTO payload SELECT queue_id, id + n, starts, dead_from, data
                FROM payload, generate_series(1, 11999) n;
                INSERT INTO part (queue_id, payload_id, mask, visible_at, lane, priority)
                SELECT queue_id, payload_id + n, mask, visible_at, lane, priority FROM part, generate_series(1, 11999) n""");
        acme.call(new Maintain());

        ResourceUsage deep = queues("acme").get(0);
        assertThat(deep.backlog().active()).isEqualTo(12_000);
        assertThat(deep.storedBytes()).isEqualTo(12_000 * each);
        assertThat(deep.exact()).isFalse();
        assertThat(queues("acme")).containsExactly(deep);
    }

    @Test
    void aTopicIsToldApartFromAQueueOfItsNameAndItsBacklogIsWhatIsNotPushedYet() {
        acme.queue("news");
        TestTopic news = TestTopic.create(acme, "news");
        news.subscribe("hook", cluster.targets().server("down").answers(500).url(), null, null);
        news.publish("one");
        news.publish("two");
        letFiguresSettle();

        assertThat(queues("acme"))
                .extracting(ResourceUsage::name, ResourceUsage::tps)
                .containsExactly(tuple("news", 0.1));
        assertThat(await(figures.topics("acme", Recent.DEFAULT, ALL)).entries())
                .extracting(
                        ResourceUsage::name,
                        ResourceUsage::tps,
                        topic -> topic.backlog().total())
                .containsExactly(tuple("news", 0.4, 2L));
    }

    @Test
    void pagesRunThroughAllAccountsInOrder() {
        Client other = a.account("acme-2");
        List.of("a", "b", "c").forEach(acme::queue);
        other.queue("a");

        Page<ResourceUsage> first = await(figures.queues(null, Recent.DEFAULT, PageRequest.of(null, null, 2)));
        Page<ResourceUsage> second =
                await(figures.queues(null, Recent.DEFAULT, PageRequest.of(null, first.nextMarker(), 2)));

        assertThat(Stream.concat(first.entries().stream(), second.entries().stream()))
                .map(queue -> queue.account() + "/" + queue.name())
                .containsExactly("acme/a", "acme/b", "acme/c", "acme-2/a");
        assertThat(second.nextMarker()).isNull();
        assertThat(queues("acme-2")).hasSize(1);
    }

    @Test
    void interfacesAreRankedByWhatPassedWithRefusalsAndDryRunsBeside() {
        putRule("no-deletes", "esclusa", "DeleteMessage", nothingPasses(), false);
        putRule("trial", "esclusa", "SendMessage", nothingPasses(), true);
        putRule("closed", "shop", "/pay", nothingPasses(), false);
        burst(acme, Probe.sendTo("orders"), 20);
        burst(acme.on(b), new Probe(Operation.BATCH_SEND_MESSAGE, "orders", 16), 30);
        burst(acme, new Probe(Operation.DELETE_MESSAGE, "orders", 1), 40);
        burst(acme, new Admit("shop", "/pay", ""), 5);
        burst(acme, new Admit("shop", "/browse", ""), 60);
        letFiguresSettle();

        assertThat(interfaces(null, null))
                .extracting(
                        InterfaceUsage::account,
                        InterfaceUsage::name,
                        InterfaceUsage::passedQps,
                        InterfaceUsage::refusedQps,
                        InterfaceUsage::dryRunRefusedQps)
                .containsExactly(
                        tuple(null, "BatchSendMessage", 3.0, 0.0, 0.0),
                        tuple(null, "SendMessage", 2.0, 0.0, 2.0),
                        tuple(null, "DeleteMessage", 0.0, 4.0, 0.0),
                        tuple("acme", "/browse", 6.0, 0.0, 0.0),
                        tuple("acme", "/pay", 0.0, 0.5, 0.0));
        assertThat(interfaces("acme", "shop")).hasSize(2);
        a.account("other");
        assertThat(interfaces("other", null)).isEmpty();
        assertThat(unitsIn("acme", new Span(10, 1))).isEqualTo(500);
    }

    @Test
    void latencyIsTheWorkAndNeitherALineNorALongPoll() {
        TestQueue orders = acme.queue("orders");
        putRule(
                "line",
                "esclusa",
                "SendMessage",
                new Threshold(1, Effect.WAITING_IN_LINE, 5000, Scope.INSTANCE),
                false);
        Promise<Void> work = Promise.promise();
        orders.poll(2);
        burst(acme, Probe.sendTo("orders"), 1);
        acme.start(new Slow(work));
        cluster.advance(1040);
        cluster.together(work::complete);
        cluster.advance(4000);

        assertThat(interfaces("acme", "esclusa"))
                .extracting(InterfaceUsage::name, InterfaceUsage::meanLatencyMillis, InterfaceUsage::slowestMillis)
                .contains(tuple("SendMessage", 20.0, 40L), tuple("ReceiveMessage", null, null));
    }

    @Test
    void namesThatCallersInventAreBoundedAndStillCounted() {
        Client flooder = a.account("flooder", 100);
        cluster.together(() -> IntStream.range(0, 5000).forEach(i -> {
            tally.offer(flooder, Probe.sendTo("missing-" + i));
            tally.offer(flooder, new Admit("app-" + i % 100, "/" + i + "\uD83D\uDE00".repeat(1000), ""));
        }));
        cluster.advance(6000);

        assertThat(rows("activity_sample WHERE kind = 'QUEUE'")).isZero();
        assertThat(rows("refusal_sample")).isLessThanOrEqualTo(52);
        List<InterfaceUsage> own = interfaces("flooder", null).stream()
                .filter(line -> line.account() != null)
                .toList();
        assertThat(own).hasSize(221).allMatch(line -> line.name().codePoints().count() <= 256);
        assertThat(own.stream().mapToDouble(InterfaceUsage::passedQps).sum()).isCloseTo(500, within(0.001));
        assertThat(await(figures.throttled("flooder", Recent.DEFAULT)).get(0).interfaceName())
                .isNull();
        assertThat(cluster.database().number("SELECT sum(calls) FROM refusal_sample"))
                .isEqualTo(tally.refusals().size());
    }

    @Test
    void aRequestIdLeadsToWhatItsPolicyRefusedThenEvenHoursLater() {
        Client small = a.account("small", 10);
        putRule("no-deletes", "esclusa", "DeleteMessage", nothingPasses(), false);
        burst(small, Probe.sendTo("orders"), 50);
        burst(acme, new Probe(Operation.DELETE_MESSAGE, "jobs", 1), 3);
        letFiguresSettle();
        String id = "01%08X00000000000000".formatted(Cluster.START_MILLIS / 1000 + 1);

        assertThat(await(figures.throttled(null, Recent.DEFAULT)))
                .extracting(
                        Throttling::account,
                        Throttling::policy,
                        Throttling::rule,
                        Throttling::queue,
                        Throttling::refused)
                .containsExactly(
                        tuple("small", "quota", null, "orders", 40L),
                        tuple("acme", "flow-rule", "no-deletes", "jobs", 3L));

        cluster.advance(5 * 3_600_000L);
        acme.call(new Maintain());
        assertThat(await(figures.throttled(null, Recent.DEFAULT))).isEmpty();
        Explanation why = await(figures.explain(null, id));
        assertThat(why.policy()).isEqualTo("quota");
        assertThat(why.throttled())
                .extracting(Throttling::account, Throttling::interfaceName, Throttling::refused, Throttling::quota)
                .containsExactly(tuple("small", "SendMessage", 40L, 10L));
        assertThat(await(figures.explain("acme", id)).throttled()).isEmpty();
        assertThat(await(figures.explain(null, "00" + id.substring(2))).policy())
                .isNull();
        refused(ErrorCode.INVALID_ARGUMENT, () -> figures.explain(null, "nonsense"));
    }
}
