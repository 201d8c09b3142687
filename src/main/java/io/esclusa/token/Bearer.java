package io.esclusa.token;

import io.esclusa.call.Caller;

/** Whom a presented URL token stands for, and how far. */
public record Bearer(Caller caller, Scope scope) {}
