package io.esclusa.blackbox.harness;

import io.esclusa.blackbox.client.Account;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Instances on one database. */
public record Cluster(Database database, List<Instance> instances) implements AutoCloseable {
    private static final class Shared {
        static final Cluster CLUSTER = start(2, launch -> launch);
    }

    /** Two instances with default settings, started at first use. Do not close them, signal them or move their clock. */
    public static Cluster shared() {
        return Shared.CLUSTER;
    }

    /** Starts private instances at the same moment, on a fresh database. */
    public static Cluster start(int size, UnaryOperator<Launch> settings) {
        Database database = Database.fresh();
        List<Instance> instances = Stream.generate(
                        () -> settings.apply(Launch.on(database)).spawn())
                .limit(size)
                .toList();
        instances.forEach(Instance::awaitReady);
        return new Cluster(database, instances);
    }

    public Instance a() {
        return instances.get(0);
    }

    public Instance b() {
        return instances.get(1);
    }

    public Account newAccount() {
        return a().operator().newAccount();
    }

    @Override
    public void close() {
        instances.forEach(Instance::close);
    }
}
