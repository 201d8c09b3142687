package io.esclusa.blackbox.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.MultiMap;
import java.time.Duration;

/** An HTTP response. The names of its headers keep the letter case that they had on the wire. */
public record Reply(int status, MultiMap headers, String body, Duration took) {
    /** An error of either interface. */
    public record Problem(String code, String message, String requestId) {}

    public String header(String name) {
        return headers.get(name);
    }

    public Xml xml() {
        return Xml.parse(body);
    }

    public <T> T as(Class<T> type) {
        return Json.read(body, type);
    }

    public Problem problem() {
        if (!String.valueOf(header("Content-Type")).contains("xml")) {
            return as(Problem.class);
        }
        Xml error = xml();
        return new Problem(error.text("Code"), error.text("Message"), error.text("RequestId"));
    }

    public Reply expect(int expectedStatus) {
        assertThat(status).as("the status of %s", this).isEqualTo(expectedStatus);
        return this;
    }

    /** Checks that this is the protocol's error, and that its message has these words, in any letter case. */
    public Reply expectError(int expectedStatus, String code, String... words) {
        Problem problem = expect(expectedStatus).problem();
        assertThat(problem.code()).as("the code of %s", this).isEqualTo(code);
        assertThat(problem.requestId()).matches("[0-9A-F]{24}");
        assertThat(problem.message()).isNotBlank();
        for (String word : words) {
            assertThat(problem.message()).containsIgnoringCase(word);
        }
        return this;
    }

    @Override
    public String toString() {
        return status + " " + body.substring(0, Math.min(body.length(), 1000));
    }
}
