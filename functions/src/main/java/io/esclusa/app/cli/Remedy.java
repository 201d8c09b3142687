package io.esclusa.app.cli;

import io.esclusa.throttle.Policy;
import java.util.List;

/** What a policy's refusal means, and what to do about it. */
record Remedy(String cause, List<String> steps) {

    static Remedy of(Policy policy) {
        return switch (policy) {
            case QUOTA ->
                new Remedy(
                        "The account used more units a second than its limit in force.",
                        List.of(
                                "Retry after Retry-After, and receive and delete in batches, which cost one unit each.",
                                "Ask for more: esclusa quota request TPS",
                                "As the operator, raise it: esclusa quota set ACCOUNT TPS"));
            case CAPACITY ->
                new Remedy(
                        "An instance was overloaded, and the account was above its fair share. A higher quota will not help.",
                        List.of(
                                "Back off, and send less until it passes.",
                                "As the operator, see what is short at GET /admin/cluster, and add instances or database capacity."));
            case ABNORMAL_CONSUMPTION ->
                new Remedy(
                        "The consumer received messages and did not delete them, so its receives are slowed.",
                        List.of(
                                "Delete each message before its visibility timeout ends. The mark then lifts by itself.",
                                "Give each worker its own consumer id, so that a broken one slows no other.",
                                "As the operator, lift the mark: POST /admin/accounts/ACCOUNT/consumers/release"));
            case FLOW_RULE ->
                new Remedy(
                        "The request was above the threshold of one of the operator's flow rules.",
                        List.of(
                                "Slow down, and retry after Retry-After. The header x-esclusa-rule names the rule.",
                                "As the operator, raise it: esclusa rules set RULE --qps N",
                                "Or let bursts wait: esclusa rules set RULE --effect WAITING_IN_LINE"));
        };
    }
}
