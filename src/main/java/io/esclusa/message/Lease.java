package io.esclusa.message;

/** The right to delete a message, which ends at {@code nextVisibleTime} (epoch milliseconds). */
public record Lease(String receiptHandle, long nextVisibleTime) {}
