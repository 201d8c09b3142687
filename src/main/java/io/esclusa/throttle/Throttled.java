package io.esclusa.throttle;

import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;

/** A 429. */
public class Throttled extends ApiException {
    private static final String MESSAGE = "The request is denied by cluster flow limiter for too many requests.";

    private final Policy policy;
    private final long retryAfterMillis;
    private final int heldMillis;

    /**
     * A refusal by the policy.
     *
     * @param retryAfterMillis how long from now until a retry can succeed
     * @param heldMillis how long the answer was held back
     */
    public Throttled(Policy policy, long retryAfterMillis, int heldMillis) {
        super(ErrorCode.TOO_MANY_REQUESTS, MESSAGE);
        this.policy = policy;
        this.retryAfterMillis = retryAfterMillis;
        this.heldMillis = heldMillis;
    }

    public Policy policy() {
        return policy;
    }

    /** The value of {@code Retry-After}: rounded up, and never 0, which would invite a retry storm. */
    public long retryAfterSeconds() {
        return Math.max(1, (retryAfterMillis + 999) / 1000);
    }

    public int heldMillis() {
        return heldMillis;
    }
}
