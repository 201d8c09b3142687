package io.esclusa.capacity;

import java.util.List;

/**
 * The cluster, as its instances have reported it.
 *
 * @param elasticFactor where each account's limit stands, from 0 at its quota to 1 at its elastic ceiling
 * @param instances those that served calls in the last half minute
 */
public record ClusterStatus(double elasticFactor, List<InstanceReport> instances) {

    /**
     * An instance's latest report.
     *
     * @param id chosen at random when it starts
     * @param address from which it reaches the database; empty on a Unix socket
     * @param headroom its own vote on the elastic factor
     * @param shedding whether it refuses calls for lack of capacity
     * @param pressure the worst of the {@code signals}
     */
    public record InstanceReport(
            String id,
            String address,
            long reportAgeMillis,
            long callsPerSecond,
            double headroom,
            boolean shedding,
            double pressure,
            Pressure signals) {}
}
