package io.esclusa.alert;

/** What an alert rule watches. Rates are means of the last ten seconds. The database knows these by name. */
public enum Metric {
    /** Quota units per second. */
    TPS,
    /** An account's TPS divided by its quota. */
    QUOTA_SHARE,
    /** 429s per second, of all policies. */
    REFUSALS,
    /** The messages of a queue that are ready or in flight, or those that a topic has yet to push. */
    BACKLOG,
    STORED_BYTES,
    MARKED_CONSUMERS
}
