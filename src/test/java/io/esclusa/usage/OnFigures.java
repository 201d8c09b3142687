package io.esclusa.usage;

import static io.esclusa.rig.Futures.await;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.command.Command;
import io.esclusa.command.Services;
import io.esclusa.flow.Effect;
import io.esclusa.flow.FlowRule;
import io.esclusa.flow.FlowRules;
import io.esclusa.flow.Scope;
import io.esclusa.flow.Target;
import io.esclusa.flow.Threshold;
import io.esclusa.page.PageRequest;
import io.esclusa.rig.Client;
import io.esclusa.rig.Cluster;
import io.esclusa.rig.Instance;
import io.esclusa.rig.Tally;
import io.vertx.core.Future;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two instances, an account with a queue, and the figures as the second instance reads them. */
abstract class OnFigures {
    static final PageRequest ALL = PageRequest.of(null, null, null);

    @RegisterExtension
    final Cluster cluster = new Cluster();

    final Instance a = cluster.start();
    final Instance b = cluster.start();
    final Client acme = a.account("acme", 2000);
    final Figures figures = b.engine().operator().figures();
    final Tally tally = new Tally();

    /** A call that does nothing once it is admitted. */
    record Probe(Operation operation, String resource, int cost) implements Command<Void> {
        static Probe sendTo(String queue) {
            return new Probe(Operation.SEND_MESSAGE, queue, 1);
        }

        @Override
        public Future<Void> run(Call call, Services services) {
            return Future.succeededFuture();
        }
    }

    void burst(Client client, Command<?> command, int times) {
        cluster.together(() -> tally.offer(client, command, times));
        cluster.settle();
    }

    void letFiguresSettle() {
        cluster.advance(3000);
    }

    long unitsIn(String account, Span span) {
        History history = await(figures.history(account, span));
        long unsettledMillis = cluster.now() / 1000 * 1000 - 1000;
        return Math.round(history.points().stream()
                .mapToDouble(point -> point.rates().tps()
                        * Math.min(history.stepSeconds(), (unsettledMillis - point.time()) / 1000.0))
                .sum());
    }

    List<ResourceUsage> queues(String account) {
        return await(figures.queues(account, Recent.DEFAULT, ALL)).entries();
    }

    List<InterfaceUsage> interfaces(String account, String application) {
        return await(figures.interfaces(account, application, Recent.DEFAULT));
    }

    long rows(String table) {
        return cluster.database().number("SELECT count(*) FROM " + table);
    }

    void putRule(String name, String application, String interfaceName, Threshold threshold, boolean dryRun) {
        FlowRules flow = a.engine().operator().flow();
        FlowRule rule =
                new FlowRule(name, new Target(application, interfaceName, null, null), threshold, true, dryRun, null);
        await(flow.rules().put(rule));
    }

    static Threshold nothingPasses() {
        return new Threshold(0, Effect.FAST_FAILURE, 0, Scope.INSTANCE);
    }
}
