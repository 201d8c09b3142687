package io.esclusa.quota;

/**
 * An account's use of its quota. Rates are units per second.
 *
 * @param tps what all instances admitted in the last whole second
 * @param quotaInForce the quota, with any granted application and running reservation
 * @param limitInForce that, with the elastic room that the cluster has now
 */
public record Usage(long tps, int quotaInForce, double limitInForce, long storedBytes) {}
