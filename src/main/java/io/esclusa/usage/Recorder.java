package io.esclusa.usage;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.call.Witness;
import io.esclusa.db.Datastore;
import io.esclusa.error.ApiException;
import io.esclusa.flow.FlowApplication;
import io.esclusa.flow.FlowRecorder;
import io.esclusa.flow.FlowRule;
import io.esclusa.flow.RuleRefused;
import io.esclusa.flow.Subject;
import io.esclusa.loop.Loop;
import io.esclusa.quota.QuotaSettings;
import io.esclusa.throttle.Overrun;
import io.esclusa.throttle.Policy;
import io.vertx.core.Future;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts every call. The pipeline tells it of Esclusa's own, and the flow rules of those to users' services. */
public final class Recorder implements Witness, FlowRecorder {
    private final Loop loop;
    private final Totals totals = new Totals();
    private final Ledger ledger;

    public Recorder(Loop loop, Datastore datastore, QuotaSettings defaults) {
        this.loop = loop;
        ledger = new Ledger(loop, datastore, defaults, totals::add);
    }

    /** A call counts when it is admitted, as it does for the quota, however long it then waits for a message. */
    @Override
    public void admitted(Call call) {
        if (call.operation() != Operation.ADMIT) {
            AccountTally tally = ledger.of(call.caller(), loop.millis());
            tally.total.admit(call.cost());
            tally.of(call.operation()).admit(call.cost());
            tally.ofResource(call).admit(call.cost());
            totals.of(call.operation()).passed++;
        }
    }

    @Override
    public void held(Call call, Policy policy, int millis) {
        refused(call, Cause.of(policy, "", call), millis);
        totals.held(policy, millis);
    }

    @Override
    public void ended(Call call, @Nullable Throwable failure) {
        if (call.operation() == Operation.ADMIT || failure instanceof Overrun) {
            return;
        }
        if (failure instanceof RuleRefused refusal) {
            refused(call, Cause.of(Policy.FLOW_RULE, refusal.rule().name(), call), 0);
        } else if (failure == null
                || (failure instanceof ApiException answer && answer.code().status() < 500)) {
            time(call);
        } else if (!call.hangup().happened()) {
            totals.of(call.operation()).failed++;
        }
    }

    @Override
    public void record(Subject subject, Outcome outcome, List<FlowRule> rules) {
        if (outcome != Outcome.DRY_RUN_REFUSED && subject.application().equals(FlowApplication.ESCLUSA)) {
            return;
        }
        AccountTally tally = ledger.of(subject.caller(), loop.millis());
        Activity line = tally.ofInterface(subject.application(), subject.interfaceName());
        switch (outcome) {
            case PASSED -> line.passed++;
            case DRY_RUN_REFUSED -> line.dryRunRefused++;
            case REFUSED -> {
                line.refused++;
                String name = AccountTally.shorten(subject.interfaceName());
                tally.refusals.add(
                        new Cause(Policy.FLOW_RULE, rules.get(0).name(), subject.application(), name, false, ""), 0);
            }
        }
    }

    /** Any thread may call this. */
    public Future<Totals.Reading> totals() {
        return loop.submit(() -> Future.succeededFuture(totals.read()));
    }

    /** Completes when everything counted so far has been written, or has failed to be. Any thread may call this. */
    public Future<Void> flush() {
        return loop.submit(ledger::flush);
    }

    private void refused(Call call, Cause cause, int heldMillis) {
        AccountTally tally = ledger.of(call.caller(), loop.millis());
        tally.refusals.add(cause, heldMillis);
        tally.of(call.operation()).refused++;
        tally.ofResource(call).refused++;
        totals.of(call.operation()).refused++;
    }

    private void time(Call call) {
        long now = loop.millis();
        long sinceMillis = Math.max(call.arrivedMillis(), call.work().waitedUntilMillis());
        if (sinceMillis <= now) {
            ledger.of(call.caller(), now).of(call.operation()).took(now - sinceMillis);
            totals.of(call.operation()).latency.add(now - sinceMillis);
        }
    }
}
