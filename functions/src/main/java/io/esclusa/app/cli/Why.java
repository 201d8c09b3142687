package io.esclusa.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esclusa.error.ApiException;
import io.esclusa.throttle.Policy;
import io.esclusa.throttle.RequestIds;
import io.esclusa.usage.Explanation;
import io.esclusa.usage.Throttling;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "why", description = "Name the policy behind a 429, and the remedy. It works without a server too.")
final class Why extends ClientCommand {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    @Parameters(paramLabel = "REQUEST_ID", description = "From the error, or the SDK's exception.")
    String requestId = "";

    @Override
    Exit run() {
        String id = requestId.strip();
        Optional<Policy> policy = policyOf(id);
        Instant time = Instant.ofEpochSecond(RequestIds.epochSecondOf(id));
        ObjectNode answer = Wire.object().put("requestId", id).put("time", time.toEpochMilli());
        if (policy.isEmpty()) {
            show(answer, () -> out.line("The request was answered at " + time + ", and no policy throttled it."));
            return Exit.NOTHING;
        }
        Remedy remedy = Remedy.of(policy.get());
        answer.put("policy", policy.get().wireName()).put("cause", remedy.cause());
        ArrayNode remedies = answer.putArray("remedies");
        remedy.steps().forEach(remedies::add);
        try {
            answer.set(
                    "throttled",
                    new Server(PATIENCE).operator("GET", "usage/requests/" + id).path("throttled"));
        } catch (Failure unasked) {
            answer.put("serverError", unasked.getMessage());
        }
        return show(answer, () -> {
            out.line("The policy " + policy.get().wireName() + " refused the request at " + time + ".");
            out.line(remedy.cause());
            out.line("");
            printDetails(answer);
            out.line("");
            out.line("What to do:");
            remedy.steps().forEach(step -> out.line("  - " + step));
        });
    }

    private static Optional<Policy> policyOf(String id) {
        try {
            return RequestIds.policyOf(id);
        } catch (ApiException malformed) {
            throw new Failure(Exit.MISTAKE, malformed.getMessage());
        }
    }

    private void printDetails(JsonNode answer) {
        if (answer.has("serverError")) {
            out.line("That is from the id alone. " + answer.path("serverError").asText());
        } else if (answer.path("throttled").isEmpty()) {
            out.line("The server has no record of it. Refusals show after a few seconds, and are kept for a day.");
        } else {
            out.line("It is among these, which that policy refused around that time:");
            out.table(
                    List.of("ACCOUNT", "INTERFACE", "QUEUE OR TOPIC", "RULE", "REFUSED", "MEAN HOLD", "QUOTA", "LIMIT"),
                    Wire.read(answer, Explanation.class).throttled().stream()
                            .map(Why::row)
                            .toList());
        }
    }

    private static List<String> row(Throttling line) {
        Double limit = line.limitInForce();
        return Terminal.row(
                line.account(),
                line.interfaceName(),
                line.queue() == null ? line.topic() : line.queue(),
                line.rule(),
                line.refused(),
                Math.round(line.meanHoldMillis()) + " ms",
                line.quota(),
                limit == null ? null : Long.valueOf(Math.round(limit)));
    }
}
