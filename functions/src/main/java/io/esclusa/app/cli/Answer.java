package io.esclusa.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.esclusa.error.ErrorCode;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;

/**
 * The server's answer.
 *
 * @param body missing if there is none, or it is not JSON
 * @param policy that refused the call, or empty
 */
record Answer(int status, JsonNode body, String policy) {

    static Answer of(HttpResponse<byte[]> response) {
        return new Answer(
                response.statusCode(),
                parse(response.body()),
                response.headers().firstValue("x-esclusa-throttle").orElse(""));
    }

    boolean succeeded() {
        return status == 204 || (status == 200 && body.isObject());
    }

    String requestId() {
        return body.path("requestId").asText();
    }

    /** The body of a call that succeeded. */
    JsonNode result() {
        if (succeeded()) {
            return body;
        }
        List<String> lines = new ArrayList<>();
        lines.add(
                body.has("code")
                        ? body.path("code").asText() + ": "
                                + body.path("message").asText()
                        : "The server answered with status " + status + ", and not in the words of Esclusa.");
        if (!policy.isEmpty()) {
            lines.add("The policy " + policy + " refused it."
                    + (requestId().isEmpty() ? "" : " For the remedy: esclusa why " + requestId()));
        } else if (status >= 500 && !requestId().isEmpty()) {
            lines.add("The request id is " + requestId() + ".");
        }
        throw new Failure(exit(), lines);
    }

    private Exit exit() {
        if (!policy.isEmpty()) {
            return Exit.THROTTLED;
        }
        return switch (status) {
            case 400 -> Exit.MISTAKE;
            case 401 -> Exit.CREDENTIALS;
            case 403 ->
                body.path("code").asText().equals(ErrorCode.STORAGE_LIMIT_EXCEEDED.wireName())
                        ? Exit.FAILED
                        : Exit.CREDENTIALS;
            case 404 -> body.has("code") ? Exit.NOT_FOUND : Exit.FAILED;
            case 429 -> Exit.THROTTLED;
            case 502, 503, 504 -> Exit.UNAVAILABLE;
            default -> Exit.FAILED;
        };
    }

    private static JsonNode parse(byte[] body) {
        try {
            return Wire.MAPPER.readTree(body);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }
}
