package io.esclusa.flow;

import java.util.List;

/** Hears of every decision, on the loop. It must be quick, and must not throw. */
public interface FlowRecorder {

    /** The {@code rules} are all that matched a request that passed, and otherwise the one that objected. */
    void record(Subject subject, Outcome outcome, List<FlowRule> rules);

    /** A request that a dry run would have refused is also recorded as passed. */
    enum Outcome {
        PASSED,
        REFUSED,
        DRY_RUN_REFUSED
    }
}
