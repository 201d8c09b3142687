package io.esclusa.throttle;

/** A policy's verdict that a call is over its limit. The pipeline holds the call, and then answers with a 429. */
public final class Overrun extends RuntimeException {
    private final Policy policy;
    private final double overload;
    private final long retryAfterMillis;

    /** The {@code overload} is what is offered divided by what is let through, so 1 or more */
    public Overrun(Policy policy, double overload, long retryAfterMillis) {
        super(policy.wireName(), null, false, false);
        this.policy = policy;
        this.overload = overload;
        this.retryAfterMillis = retryAfterMillis;
    }

    public Policy policy() {
        return policy;
    }

    public double overload() {
        return overload;
    }

    public Throttled afterHold(int heldMillis) {
        return new Throttled(policy, retryAfterMillis - heldMillis, heldMillis);
    }
}
