package io.esclusa.usage;

import io.esclusa.throttle.Policy;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.Map;

/** One account's refusals, in one second on one instance. */
final class RefusalTally {
    private static final int MAX_NAMED_CAUSES = 50;

    private final Map<Cause, Sum> byCause = new HashMap<>();
    private long holdMillis;
    private int longestHoldMillis;

    private static final class Sum {
        long calls;
        long holdMillis;
    }

    void add(Cause cause, int heldMillis) {
        Sum sum = byCause.get(cause);
        if (sum == null) {
            sum = byCause.computeIfAbsent(
                    byCause.size() < MAX_NAMED_CAUSES ? cause : cause.unnamed(), key -> new Sum());
        }
        sum.calls++;
        sum.holdMillis += heldMillis;
        holdMillis += heldMillis;
        longestHoldMillis = Math.max(longestHoldMillis, heldMillis);
    }

    long of(Policy policy) {
        return byCause.entrySet().stream()
                .filter(line -> line.getKey().policy() == policy)
                .mapToLong(line -> line.getValue().calls)
                .sum();
    }

    JsonObject addTotalsTo(JsonObject sample) {
        return sample.put("refused_quota", of(Policy.QUOTA))
                .put("refused_capacity", of(Policy.CAPACITY))
                .put("refused_consumption", of(Policy.ABNORMAL_CONSUMPTION))
                .put("refused_flow_rule", of(Policy.FLOW_RULE))
                .put("hold_ms", holdMillis)
                .put("longest_hold_ms", longestHoldMillis);
    }

    void addLinesTo(JsonArray lines, long accountId) {
        byCause.forEach((cause, sum) -> lines.add(new JsonObject()
                .put("account_id", accountId)
                .put("calls", sum.calls)
                .put("hold_ms", sum.holdMillis)
                .put("policy", cause.policy().name())
                .put("rule", cause.rule())
                .put("application", cause.application())
                .put("interface", cause.interfaceName())
                .put("kind", cause.kind())
                .put("resource", cause.resource())));
    }
}
