package io.esclusa.blackbox.client;

import java.util.List;

/** The answer of {@code GET /admin/cluster}. */
public record ClusterStatus(double elasticFactor, List<Report> instances) {
    /** One instance. */
    public record Report(String id, String address, boolean shedding, double pressure, Signals signals) {}

    /** The parts of its pressure. */
    public record Signals(double datastore, double queue, double lag, double cpu) {}

    private record Usage(double limitInForce) {}

    public static ClusterStatus read(OperatorClient operator) {
        return operator.succeed("GET", "/admin/cluster", "").as(ClusterStatus.class);
    }

    public static double limitInForce(OperatorClient operator, Account account) {
        return operator.succeed("GET", "/admin/accounts/" + account.name() + "/usage", "")
                .as(Usage.class)
                .limitInForce();
    }
}
