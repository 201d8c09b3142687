package io.esclusa.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.esclusa.account.Tokens;
import io.esclusa.app.admin.FlowRuleJson;
import io.esclusa.app.admin.QuotaResource.QuotaRequest;
import io.esclusa.call.Operation;
import io.esclusa.flow.Effect;
import io.esclusa.flow.Scope;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/** The account that the demo plays in. Closing it deletes it, with its queue and its rule; any thread may do that. */
final class DemoAccount implements AutoCloseable {
    private final Server server;
    private final String name = "demo-" + Tokens.random(8).toLowerCase(Locale.ROOT);
    private final String path = "accounts/" + name;

    private String authorization = "";
    private boolean made;
    private boolean closed;

    DemoAccount(Server server) {
        this.server = server;
    }

    String name() {
        return name;
    }

    synchronized void open() {
        if (!closed) {
            server.operator("PUT", path);
            made = true;
            JsonNode key = server.operator("POST", path + "/keys");
            authorization = Connection.basic(
                    key.path("accessKeyId").asText(),
                    key.path("accessKeySecret").asText());
        }
    }

    void setQuota(int tps, double elasticCeiling) {
        server.operator("PUT", path + "/quota", new QuotaRequest(tps, elasticCeiling, null, null))
                .result();
    }

    void setRule(Effect effect, double qps, int timeoutMs) {
        String sends = Operation.SEND_MESSAGE.interfaceName();
        FlowRuleJson rule = new FlowRuleJson(
                null, null, sends, name, null, null, null, qps, effect, timeoutMs, Scope.CLUSTER, null);
        server.operator("PUT", "flow-rules/" + name, rule).result();
    }

    synchronized CompletableFuture<Answer> start(String function, Object request) {
        return server.start(authorization, function, request);
    }

    JsonNode call(String function, Object request) {
        return server.await(start(function, request)).result();
    }

    synchronized boolean isClosed() {
        return closed;
    }

    @Override
    public synchronized void close() {
        boolean first = !closed;
        closed = true;
        if (first && made) {
            try {
                server.operator("DELETE", path);
                Terminal.err().line("The account " + name + " is deleted.");
            } catch (Failure failure) {
                Terminal.err().line("The account " + name + " is left behind. " + failure.getMessage());
            }
        }
    }
}
