package io.esclusa.blackbox.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Wait;
import io.esclusa.blackbox.harness.WithQueue;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The figures, as the operator's API gives them. */
class UsageIT extends WithQueue {
    private record Refused(double quota) {}

    private record Rates(double tps, Refused refusedPerSecond) {}

    private record Point(long time, Rates rates, Long quota) {}

    private record History(List<Point> points) {
        double sum(ToDoubleFunction<Rates> figure) {
            return points.stream().map(Point::rates).mapToDouble(figure).sum();
        }
    }

    private record Backlog(long active, long inactive) {}

    private record Queue(String name, double tps, Backlog backlog, long storedBytes, Long oldestAgeMillis) {}

    private record Queues(List<Queue> queues) {}

    private record Interface(String application, String name, double passedQps, Double meanLatencyMillis) {}

    private record Interfaces(List<Interface> interfaces) {}

    private record Line(String account, String policy, String interfaceName, String queue, long quota) {}

    private record Explanation(String policy, List<Line> throttled) {}

    @Test
    void usageIsWithinTwoPercentOfWhatALoadGeneratorCountedOverTwoInstances() {
        a.operator().capQuota(account, 300);
        String ten = String.join(",", Collections.nCopies(10, "{'body':'x'}"));
        Request batch = functions.request("batchSend", Json.of("{'queue':'orders','messages':[" + ten + "]}"));
        Request receive = functions.request("batchReceive", Json.of("{'queue':'orders','maxMessages':2}"));
        AtomicLong units = new AtomicLong(1); // For making the queue.
        AtomicLong refused = new AtomicLong();
        try (Load load = new Load(8, a.endpoint(), b.endpoint())) {
            Wait.of(load.runWhile(
                    () -> units.get() < 1200 || refused.get() < 50,
                    link -> link.sendAsync(batch)
                            .onSuccess(reply -> count(reply, 10, units, refused))
                            .compose(sent -> link.sendAsync(receive))
                            .onSuccess(reply -> count(reply, 1, units, refused))));
        }
        long endMillis = System.currentTimeMillis();

        History history = Wait.until(
                "the last second has been written",
                () -> read(b, "history?seconds=300", History.class),
                read -> read.points().get(299).time() > endMillis + 1000 && read.sum(Rates::tps) > 0.98 * units.get());

        assertThat(history.sum(Rates::tps)).isCloseTo(units.doubleValue(), withinPercentage(2));
        assertThat(history.sum(rates -> rates.refusedPerSecond().quota()))
                .isCloseTo(refused.doubleValue(), withinPercentage(2));
        assertThat(history.points()).map(Point::quota).contains(300L);
    }

    @Test
    void aQueueAndItsInterfacesShowWhatWasDoneOnBothInstances() {
        mns.send(QUEUE, "one");
        b.mns(account).send(QUEUE, "two");
        b.functions(account).take(QUEUE);

        Queue queue = Wait.until(
                "four calls show",
                () -> read(a, "queues?seconds=200", Queues.class).queues().get(0),
                read -> read.tps() == 4 / 200.0);

        assertThat(queue.backlog().active() + queue.backlog().inactive()).isEqualTo(2);
        assertThat(queue.storedBytes()).isPositive();
        assertThat(queue.oldestAgeMillis()).isPositive();
        Interface top =
                read(b, "interfaces?seconds=200", Interfaces.class).interfaces().get(0);
        assertThat(top).isEqualTo(new Interface("esclusa", "SendMessage", 2 / 200.0, top.meanLatencyMillis()));
    }

    @Test
    void theIdOfA429LeadsToItsPolicyAccountAndQueue() {
        a.operator().capQuota(account, 1);
        String requestId = Wait.until(
                        "a send is refused",
                        () -> mns.call(mns.sendRequest(QUEUE, "x")),
                        reply -> "quota".equals(reply.header("x-esclusa-throttle")))
                .problem()
                .requestId();

        Explanation why = Wait.until(
                "the refusal has been written",
                () -> read(b, "requests/" + requestId, Explanation.class),
                read -> !read.throttled().isEmpty());

        assertThat(why)
                .isEqualTo(
                        new Explanation("quota", List.of(new Line(account.name(), "quota", "SendMessage", QUEUE, 1))));
    }

    @ParameterizedTest
    @CsvSource({
        "history?seconds=86401, seconds",
        "history?seconds=3600&stepSeconds=10, multiple of 60",
        "accounts?seconds=ten, seconds",
        "topics?marker=orders, marker",
        "throttled?account=a_b, account name",
        "requests/42, 24 hexadecimal"
    })
    void aBadQueryIsRefusedWithItsCause(String target, String words) {
        a.operator().call("GET", "/admin/usage/" + target).expectError(400, "InvalidArgument", words);
    }

    private static void count(Reply reply, int cost, AtomicLong units, AtomicLong refused) {
        if (reply.status() == 200) {
            units.addAndGet(cost);
        } else if ("quota".equals(reply.header("x-esclusa-throttle"))) {
            refused.incrementAndGet();
        }
    }

    private <T> T read(Instance instance, String target, Class<T> type) {
        return instance.operator()
                .succeed(
                        "GET",
                        "/admin/usage/" + target + (target.contains("?") ? "&" : "?") + "account=" + account.name(),
                        "")
                .as(type);
    }
}
