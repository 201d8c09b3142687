package io.esclusa.usage;

import io.vertx.core.json.JsonObject;

/** The calls to one queue, topic or interface, in one second on one instance. */
final class Activity {
    long passed;
    long units;
    long refused;
    long dryRunRefused;
    private long timed;
    private long latencyMillis;
    private long slowestMillis;

    void admit(int cost) {
        passed++;
        units += cost;
    }

    void took(long millis) {
        timed++;
        latencyMillis += millis;
        slowestMillis = Math.max(slowestMillis, millis);
    }

    JsonObject toJson(long accountId, Kind kind, String application, String name) {
        return new JsonObject()
                .put("account_id", accountId)
                .put("kind", kind.name())
                .put("application", application)
                .put("name", name)
                .put("passed", passed)
                .put("units", units)
                .put("refused", refused)
                .put("dry_run", dryRunRefused)
                .put("timed", timed)
                .put("latency_ms", latencyMillis)
                .put("slowest_ms", slowestMillis);
    }
}
