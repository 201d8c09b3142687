package io.esclusa.quota;

/**
 * An account's use of its quota, in units per second.
 *
 * @param tps what all instances admitted in the last whole second
 */
public record Usage(long tps, double limitInForce) {}
