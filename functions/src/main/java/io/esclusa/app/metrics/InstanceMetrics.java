package io.esclusa.app.metrics;

import io.esclusa.Engine;
import io.esclusa.usage.Histogram;
import io.esclusa.usage.Totals;
import java.util.Map;
import java.util.TreeMap;

/** What this instance has counted. Prometheus sums these over instances. */
final class InstanceMetrics {
    private InstanceMetrics() {}

    static void addTo(Families out, Totals.Reading totals, Engine.Waiting waiting) {
        Families.Family units = out.counter("quota_units", "Quota units admitted", "account");
        Families.Family refusals = out.counter("refusals", "Calls answered with a 429", "account", "policy");
        for (Totals.AccountTotal account : totals.accounts()) {
            units.add(account.units(), account.account());
            account.refused().forEach((policy, calls) -> refusals.add(calls, account.account(), policy.wireName()));
        }

        Families.Family calls =
                out.counter("calls", "Calls that passed the policies or were refused", "operation", "outcome");
        Families.Family failures = out.counter("call_failures", "Calls answered with a 5xx", "operation");
        Map<String, Histogram.Reading> latencies = new TreeMap<>();
        for (Totals.OperationTotal total : totals.operations()) {
            String name = total.operation().interfaceName();
            calls.add(total.passed(), name, "passed").add(total.refused(), name, "refused");
            failures.add(total.failed(), name);
            latencies.put(name, total.latency());
        }
        out.histogram("call_seconds", "Time to answer, without waits by design", "operation", latencies);

        Map<String, Histogram.Reading> holds = new TreeMap<>();
        totals.holds().forEach((policy, reading) -> holds.put(policy.wireName(), reading));
        out.histogram("hold_seconds", "How long 429s were held", "policy", holds);
        out.gauge("waiting_calls", "Calls that wait by design", "in")
                .add(waiting.polls(), "poll")
                .add(waiting.held(), "hold");
    }
}
