package io.esclusa.blackbox.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cloudevents.CloudEvent;
import io.cloudevents.core.builder.CloudEventBuilder;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.harness.WithQueue;
import java.net.URI;

/** An account with a queue, for which tests make URL tokens. */
abstract class WithTokens extends WithQueue {
    protected final String tokens = "/admin/accounts/" + account.name() + "/tokens";

    record Token(String name, String function, String queue, String application, String token) {}

    /** Makes a token that is named after its function, and returns its secret. */
    protected String token(String function, String moreFields) {
        String request = Json.of("{'function':'%s'" + moreFields + "}", function);
        return putToken(function, request).expect(200).as(Token.class).token();
    }

    protected String queueToken(String function) {
        return token(function, ",'queue':'" + QUEUE + "'");
    }

    protected Reply putToken(String name, String json) {
        return a.operator().call("PUT", tokens + "/" + name, json);
    }

    protected static CloudEventBuilder event(String type) {
        return CloudEventBuilder.v1()
                .withId("e-1")
                .withSource(URI.create("/shop"))
                .withType(type);
    }

    protected static CloudEvent call(String function, String json) {
        return event("esclusa." + function)
                .withData("application/json", json.getBytes(UTF_8))
                .build();
    }
}
