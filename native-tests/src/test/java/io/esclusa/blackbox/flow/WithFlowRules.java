package io.esclusa.blackbox.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Wait;
import io.esclusa.blackbox.harness.WithQueue;
import java.util.List;

/** The shared instances, and rules that are narrowed to the test's account so that they meet no other test. */
abstract class WithFlowRules extends WithQueue {
    /** Nothing drains at this rate while a test runs, so exactly 2 requests pass. */
    static final String TWO_ONLY = "'qps':0.001,'effect':'FAST_FAILURE'";

    static final String NONE = "'qps':0,'effect':'FAST_FAILURE'";

    final String rule = account.name();
    final String rulePath = "/admin/flow-rules/" + rule;

    /** Puts the test's rule on instance A. The fields are JSON in single quotes. */
    Reply putRule(String fields) {
        return a.operator()
                .succeed("PUT", rulePath, Json.of("{'account':'%s',%s}", account.name(), fields.replace('\'', '"')));
    }

    /** Puts the rule on A, and waits out the second that B is allowed. */
    void putRuleEverywhere(String fields) {
        putRule(fields);
        Wait.of(Endpoint.VERTX.timer(1000));
    }

    /** A URL token that is good for asking about the application. */
    String newToken(String application) {
        record Made(String token) {}
        String scope = Json.of("{'function':'admit','application':'%s'}", application);
        return a.operator()
                .succeed("PUT", "/admin/accounts/" + account.name() + "/tokens/proxy", scope)
                .as(Made.class)
                .token();
    }

    Request admit(String application, String instance) {
        return functions.request(
                "admit", Json.of("{'application':'%s','interface':'checkout','instance':'%s'}", application, instance));
    }

    static long passed(List<Reply> replies) {
        assertThat(replies).extracting(Reply::status).isSubsetOf(200, 201, 429);
        return replies.stream().filter(reply -> reply.status() != 429).count();
    }

    static List<Reply> send(int times, Request request, Instance instance) {
        try (Load load = new Load(times, instance.endpoint())) {
            return load.send(times, request);
        }
    }
}
