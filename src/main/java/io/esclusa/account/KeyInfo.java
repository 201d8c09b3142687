package io.esclusa.account;

/** An access key without its secret. */
public record KeyInfo(String accessKeyId, long createdAtMillis) {}
