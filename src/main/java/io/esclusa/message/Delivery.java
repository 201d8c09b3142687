package io.esclusa.message;

/** A received message. */
public record Delivery(Message message, Lease lease) {}
