package io.esclusa.consumption;

/** What the guard does with an account's or a queue's consumers. */
public enum GuardMode {
    /** Marks and slows. */
    ENFORCE,
    /** Marks, and slows nobody. */
    OBSERVE,
    OFF
}
