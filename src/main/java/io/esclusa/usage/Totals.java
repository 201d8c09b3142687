package io.esclusa.usage;

import io.esclusa.call.Operation;
import io.esclusa.throttle.Policy;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What this instance has counted since it started, for Prometheus. */
public final class Totals {
    /** The accounts that an instance meets after this many share one name. */
    private static final int MAX_ACCOUNTS = 1000;

    private final Map<String, OfAccount> accounts = new TreeMap<>();
    private final Map<Operation, OfOperation> operations = new EnumMap<>(Operation.class);
    private final Map<Policy, Histogram> holds = new EnumMap<>(Policy.class);

    public record AccountTotal(String account, long units, Map<Policy, Long> refused) {}

    /** {@code failed} counts answers of status 500 and above. */
    public record OperationTotal(
            Operation operation, long passed, long refused, long failed, Histogram.Reading latency) {}

    public record Reading(
            List<AccountTotal> accounts, List<OperationTotal> operations, Map<Policy, Histogram.Reading> holds) {}

    private static final class OfAccount {
        long units;
        final Map<Policy, Long> refused = new EnumMap<>(Policy.class);
    }

    static final class OfOperation {
        long passed;
        long refused;
        long failed;
        final Histogram latency = new Histogram();
    }

    Totals() {}

    OfOperation of(Operation operation) {
        return operations.computeIfAbsent(operation, key -> new OfOperation());
    }

    void held(Policy policy, int millis) {
        holds.computeIfAbsent(policy, key -> new Histogram()).add(millis);
    }

    void add(AccountTally second) {
        String name = second.caller.account();
        OfAccount account = accounts.computeIfAbsent(
                accounts.size() < MAX_ACCOUNTS || accounts.containsKey(name) ? name : AccountTally.OTHER,
                key -> new OfAccount());
        account.units += second.total.units;
        for (Policy policy : Policy.values()) {
            account.refused.merge(policy, second.refusals.of(policy), Long::sum);
        }
    }

    Reading read() {
        Reading reading = new Reading(new ArrayList<>(), new ArrayList<>(), new EnumMap<>(Policy.class));
        accounts.forEach((name, account) ->
                reading.accounts().add(new AccountTotal(name, account.units, new EnumMap<>(account.refused))));
        operations.forEach((operation, sum) -> reading.operations()
                .add(new OperationTotal(operation, sum.passed, sum.refused, sum.failed, sum.latency.read())));
        holds.forEach((policy, histogram) -> reading.holds().put(policy, histogram.read()));
        return reading;
    }
}
