package io.esclusa.account;

/** A tenant. */
public record Account(long id, String name, String loggingBucket, long createdAtMillis) {}
