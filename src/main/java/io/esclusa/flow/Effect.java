package io.esclusa.flow;

/** What a rule does with requests above its threshold. */
public enum Effect {
    /** Refuses them at once. */
    FAST_FAILURE,
    /** Lets them through at a constant rate, and refuses at once those whose turn lies beyond the timeout. */
    WAITING_IN_LINE
}
