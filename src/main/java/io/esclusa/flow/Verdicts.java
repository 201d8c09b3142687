package io.esclusa.flow;

import java.util.ArrayList;
import java.util.List;

/** The one place that every decision passes through. */
final class Verdicts {
    private final List<FlowRecorder> recorders = new ArrayList<>();

    void add(FlowRecorder recorder) {
        recorders.add(recorder);
    }

    void passed(Subject subject, List<Rulebook.Entry> rules) {
        if (!recorders.isEmpty()) {
            record(
                    subject,
                    FlowRecorder.Outcome.PASSED,
                    rules.isEmpty()
                            ? List.of()
                            : rules.stream().map(Rulebook.Entry::rule).toList());
        }
    }

    /** A hang-up or an outage is no decision of a rule's, and is not recorded. */
    void failed(Subject subject, Throwable failure) {
        if (failure instanceof RuleRefused refused) {
            FlowRule rule = refused.rule();
            record(
                    subject,
                    rule.dryRun() ? FlowRecorder.Outcome.DRY_RUN_REFUSED : FlowRecorder.Outcome.REFUSED,
                    List.of(rule));
        }
    }

    private void record(Subject subject, FlowRecorder.Outcome outcome, List<FlowRule> rules) {
        for (FlowRecorder recorder : recorders) {
            recorder.record(subject, outcome, rules);
        }
    }
}
