package io.esclusa.blackbox.faults;

/** A broken guarantee, and the evidence. */
record Violation(Rule rule, String evidence) {
    enum Rule {
        LOST,
        NEVER_SENT,
        STORED_THOUGH_REFUSED,
        BACK_AFTER_DELETE,
        LEASES_OVERLAP,
        OVER_QUOTA,
        UNEXPECTED_ANSWER
    }
}
