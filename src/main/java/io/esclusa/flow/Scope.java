package io.esclusa.flow;

/** Who shares a rule's threshold. */
public enum Scope {
    INSTANCE,
    CLUSTER
}
