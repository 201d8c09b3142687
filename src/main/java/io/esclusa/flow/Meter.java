package io.esclusa.flow;

/**
 * This instance's side of one threshold: the level of its leaky bucket, and its line. For a shared meter the level is
 * the one last seen in the database, which others can only have raised, so it is good for refusing but not for admitting.
 */
final class Meter {
    private final Key key;
    private final Threshold threshold;
    private final Line line;
    private double level;
    private long atNanos;

    /** The {@code instance} is the caller's own, and empty unless the rule tells those apart. */
    record Key(long owner, long ruleId, String instance, boolean shared) {

        static Key of(Rulebook.Entry entry, Subject subject) {
            boolean cluster = entry.rule().threshold().scope() == Scope.CLUSTER;
            String instance = cluster ? "" : subject.instance();
            // A caller's instance may reach any of ours, so its level has to be where all can see it.
            return new Key(subject.meterOwner(), entry.id(), instance, cluster || !instance.isEmpty());
        }
    }

    Meter(Key key, Threshold threshold, Line line, long nowNanos) {
        this.key = key;
        this.threshold = threshold;
        this.line = line;
        atNanos = nowNanos;
    }

    Key key() {
        return key;
    }

    Line line() {
        return line;
    }

    double level(long nowNanos) {
        return Math.max(0, level - (double) (nowNanos - atNanos) * threshold.qps() / 1e9);
    }

    void set(long nowNanos, double newLevel) {
        level = newLevel;
        atNanos = nowNanos;
    }

    /** Adds a request, and returns the level that it found. */
    double take(long nowNanos) {
        double found = level(nowNanos);
        set(nowNanos, found + 1);
        return found;
    }

    /** Undoes a take. Once a line has formed, its turns are fixed, and one that is given up goes to the next request. */
    void giveBack(long nowNanos) {
        if (!line.hasTurns(nowNanos)) {
            set(nowNanos, Math.max(0, level(nowNanos) - 1));
        }
    }
}
