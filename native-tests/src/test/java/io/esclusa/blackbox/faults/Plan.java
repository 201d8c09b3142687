package io.esclusa.blackbox.faults;

/**
 * The size of a run. It ends when its faults are over and its messages are acknowledged.
 *
 * @param seed decides the faults' order, targets and lengths. It cannot decide how they fall among the calls.
 * @param rounds each of which has every kind of fault once
 * @param messagesPerSecond the most that producers send, on average
 */
record Plan(long seed, int rounds, long messages, long messagesPerSecond) {
    private static final int MOST_FAULTS_OF_ONE_PART = 4;

    /** A short run, unless system properties ask for another. */
    static Plan asked() {
        return new Plan(
                Long.getLong("faults.seed", 1),
                Integer.getInteger("faults.rounds", 1),
                Long.getLong("faults.messages", 2000),
                Long.getLong("faults.rate", 1000));
    }

    /** Spreads the messages among the faults, so that each of those strikes a cluster that is at work. */
    long messagesBeforeAFault() {
        return messages / rounds / MOST_FAULTS_OF_ONE_PART;
    }
}
