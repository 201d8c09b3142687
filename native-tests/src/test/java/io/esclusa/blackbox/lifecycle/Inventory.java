package io.esclusa.blackbox.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.OperatorClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Receiver;
import io.esclusa.blackbox.harness.Wait;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What {@link Stock} put into a server, and what the server then answered. Fixtures keep this as JSON, so a component
 * that is added later is absent from the older ones.
 *
 * @param clock the database's, at the end
 * @param receiverUrl where its pushes go
 * @param receipt of the one leased message
 */
record Inventory(
        long clock,
        String receiverUrl,
        Account shop,
        Account revoked,
        String urlToken,
        String receipt,
        String certificate,
        List<Reading> readings) {

    static final String CERTIFICATE = "/push/certificate.pem";
    private static final String HIDDEN = "(hidden)";

    /** A call that changes nothing: the operator's GET if it has no body, and otherwise a function. */
    record Reading(String path, String body, JsonNode answer) {
        static Reading take(Instance server, Account account, String path, String body) {
            Reply reply = body.isEmpty()
                    ? server.operator().call("GET", path)
                    : server.functions(account).call(path.substring("/fn/".length()), body);
            return new Reading(path, body, reply.expect(200).as(JsonNode.class));
        }
    }

    /** Checks that all of it is in this server, and works. That uses some of it up. */
    void assertWholeIn(Instance server, Database database, Receiver receiver) {
        for (Reading then : readings) {
            Reading now = Reading.take(server, shop, then.path(), then.body());
            assertHasAllOf(then.answer(), now.answer(), then.path() + then.body());
        }
        assertThat(hasUsage(server.operator())).as("the usage is there").isTrue();
        assertThat(server.endpoint().send(Request.of("GET", CERTIFICATE)).body())
                .isEqualTo(certificate);
        assertPushesAreMade(server.functions(shop), receiver);
        assertMessagesLiveOn(server, database);
        assertCredentialsHold(server);
    }

    /** Whether the history of the account {@code quiet} shows its one call and its one refusal. */
    static boolean hasUsage(OperatorClient operator) {
        JsonNode history = operator.succeed("GET", "/admin/usage/history?account=quiet&seconds=3600", "")
                .as(JsonNode.class);
        return Stream.of("tps", "flowRule")
                .allMatch(rate -> history.findValues(rate).stream().anyMatch(value -> value.asDouble() > 0));
    }

    private static void assertPushesAreMade(FunctionsClient functions, Receiver receiver) {
        int earlier = receiver.pushes().size();
        Wait.until("both pushes are made", () -> {
            functions.call("maintain", "{}").expect(200);
            return receiver.pushes().size() >= earlier + 2;
        });
        assertThat(receiver.pushes().stream().skip(earlier).map(push -> push.target() + " " + push.body()))
                .satisfiesExactlyInAnyOrder(
                        push -> assertThat(push).startsWith("/hook ").contains("published"),
                        push -> assertThat(push).startsWith("/work ").contains("triggered"));
    }

    private void assertMessagesLiveOn(Instance server, Database database) {
        FunctionsClient functions = server.functions(shop);
        server.mns(shop).delete("orders", receipt).expect(204);
        functions.call("redriveDeadLetters", Json.of("{'queue':'orders-dead'}")).expect(200);
        assertThat(takeAll(functions))
                .containsExactlyInAnyOrder("large ".repeat(3000), "visible: ñ 水 🚢 <&>\r\n", "dead");

        database.advanceClock(Duration.ofDays(1));
        assertThat(takeAll(functions)).containsExactly("delayed");
    }

    private void assertCredentialsHold(Instance server) {
        server.functions(revoked).call("listQueues", "{}").expect(403);
        server.endpoint()
                .send(Request.of("POST", "/fn/send?token=" + urlToken, Json.of("{'queue':'orders','body':'new'}")))
                .expect(200);
        assertThat(takeAll(server.functions(shop))).containsExactly("new");
        // A new thing must not take the id of an old one.
        server.functions(server.operator().newAccount()).createQueue("new");
    }

    private static List<String> takeAll(FunctionsClient functions) {
        List<FunctionsClient.Message> messages = functions.batchReceive("orders", 16);
        messages.forEach(
                message -> functions.delete("orders", message.receiptHandle()).expect(200));
        return messages.stream().map(FunctionsClient.Message::body).toList();
    }

    /** A later version may answer with more fields, and hide more of a URL. The pushes show that those are whole. */
    private static void assertHasAllOf(JsonNode then, JsonNode now, String where) {
        if (then.isObject() && now.isObject()) {
            then.properties()
                    .forEach(field ->
                            assertHasAllOf(field.getValue(), now.path(field.getKey()), where + "/" + field.getKey()));
        } else if (then.isArray() && now.isArray() && then.size() == now.size()) {
            IntStream.range(0, then.size()).forEach(i -> assertHasAllOf(then.get(i), now.get(i), where + "/" + i));
        } else if (now.asText().endsWith(HIDDEN)) {
            assertThat(then.asText()).as(where).startsWith(now.asText().replace(HIDDEN, ""));
        } else {
            assertThat(now.toString()).as(where).isEqualTo(then.toString());
        }
    }
}
