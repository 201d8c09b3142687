package io.esclusa.flow;

/**
 * What a request asks of one rule.
 *
 * @param room the highest level of the meter at which it is taken
 */
record Claim(FlowRule rule, Meter meter, double room) {

    boolean fits(double level) {
        return level <= room;
    }

    RuleRefused refusal(double level) {
        return new RuleRefused(rule, rule.threshold().nanosToDrain(level - room) / 1_000_000);
    }

    /** How long a request waits that found the meter at this level. */
    long waitNanos(double level) {
        return rule.threshold().isLine() ? rule.threshold().nanosToDrain(level) : 0;
    }
}
