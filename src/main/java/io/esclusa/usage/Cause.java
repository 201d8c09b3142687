package io.esclusa.usage;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.flow.FlowApplication;
import io.esclusa.throttle.Policy;

/** Which calls were refused, and by what. A name is empty where it does not apply. */
record Cause(Policy policy, String rule, String application, String interfaceName, boolean topic, String resource) {
    static Cause of(Policy policy, String rule, Call call) {
        Operation operation = call.operation();
        return new Cause(
                policy,
                rule,
                FlowApplication.ESCLUSA,
                operation.interfaceName(),
                operation.addressesTopic(),
                call.resource());
    }

    /** Without the names that callers can invent. */
    Cause unnamed() {
        return new Cause(policy, rule, "", "", false, "");
    }

    String kind() {
        return resource.isEmpty() ? "" : (topic ? Kind.TOPIC : Kind.QUEUE).name();
    }
}
