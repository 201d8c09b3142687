package io.esclusa.flow;

import io.esclusa.throttle.Policy;
import io.esclusa.throttle.Throttled;

/** A flow rule's refusal. It is never held. */
public final class RuleRefused extends Throttled {
    private final FlowRule rule;

    RuleRefused(FlowRule rule, long retryAfterMillis) {
        super(Policy.FLOW_RULE, retryAfterMillis, 0);
        this.rule = rule;
    }

    /** If it has a refusal, its own or its application's, that is the answer in place of the usual 429. */
    public FlowRule rule() {
        return rule;
    }
}
