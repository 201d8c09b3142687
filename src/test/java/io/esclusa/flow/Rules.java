package io.esclusa.flow;

import static io.esclusa.rig.Futures.await;

import io.esclusa.rig.Instance;

/** Builds a rule for a test. Unless told otherwise it is for every SendMessage, per instance. */
final class Rules {
    private String name = "rule";
    private Target target = new Target(FlowApplication.ESCLUSA, "SendMessage", null, null);
    private Threshold threshold;
    private boolean enabled = true;
    private boolean dryRun;
    private Refusal refusal;

    private Rules(Threshold threshold) {
        this.threshold = threshold;
    }

    static Rules fastFailure(double qps) {
        return of(Effect.FAST_FAILURE, qps, 0);
    }

    static Rules line(double qps, int timeoutMs) {
        return of(Effect.WAITING_IN_LINE, qps, timeoutMs);
    }

    static Rules of(Effect effect, double qps, int timeoutMs) {
        return new Rules(new Threshold(qps, effect, timeoutMs, Scope.INSTANCE));
    }

    static void put(Instance instance, FlowApplication application) {
        FlowRules flow = instance.engine().operator().flow();
        await(flow.applications().put(application));
    }

    Rules named(String newName) {
        name = newName;
        return this;
    }

    Rules per(Scope scope) {
        threshold = new Threshold(threshold.qps(), threshold.effect(), threshold.timeoutMs(), scope);
        return this;
    }

    Rules on(String application, String interfaceName) {
        target = new Target(application, interfaceName, target.account(), target.queue());
        return this;
    }

    Rules only(String account, String queue) {
        target = new Target(target.application(), target.interfaceName(), account, queue);
        return this;
    }

    Rules off() {
        enabled = false;
        return this;
    }

    Rules dryRun() {
        dryRun = true;
        return this;
    }

    Rules refusing(Refusal custom) {
        refusal = custom;
        return this;
    }

    FlowRule build() {
        return new FlowRule(name, target, threshold, enabled, dryRun, refusal);
    }

    FlowRule put(Instance instance) {
        FlowRules flow = instance.engine().operator().flow();
        return await(flow.rules().put(build()));
    }
}
