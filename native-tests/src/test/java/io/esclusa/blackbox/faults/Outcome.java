package io.esclusa.blackbox.faults;

/** What a caller knows of a call afterwards. */
enum Outcome {
    ACKNOWLEDGED,
    /** A 4xx, which promises that nothing changed. */
    REFUSED,
    /** A 503 or a lost connection: it may have taken effect. */
    UNKNOWN
}
