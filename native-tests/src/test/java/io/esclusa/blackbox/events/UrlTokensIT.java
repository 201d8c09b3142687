package io.esclusa.blackbox.events;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Cluster;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlTokensIT extends WithTokens {
    private static final String SEND = Json.of("{'queue':'%s','body':'x'}", QUEUE);
    private static final String SCOPE = Json.of("'function':'send','queue':'%s'", QUEUE);

    record Tokens(List<Token> tokens) {}

    @Test
    void aTokenIsGoodForOneFunctionAndOneQueue() {
        mns.createQueue("other");
        String token = queueToken("send");

        post(a, "/fn/send", token, SEND).expect(200);
        post(a, "/fn/send", token, SEND.replace(QUEUE, "other")).expectError(403, "AccessDenied", "send", QUEUE);
        for (String function : List.of("receive", "deleteQueue", "batchSend", "maintain")) {
            post(a, "/fn/" + function, token, Json.of("{'queue':'%s'}", QUEUE)).expectError(403, "AccessDenied");
        }
        EventSender.BINARY
                .post(a, "/fn/?token=" + token, call("send", SEND.replace(QUEUE, "other")))
                .expectError(403, "AccessDenied");
        EventSender.BINARY
                .post(a, "/events/other?token=" + token, event("t").build())
                .expectError(403, "AccessDenied");
        EventSender.BINARY
                .post(
                        a,
                        "/events/" + QUEUE + "?token=" + queueToken("peek"),
                        event("t").build())
                .expectError(403, "AccessDenied");
        post(a, MESSAGES_PATH, token, MnsClient.message("x")).expectError(400, "MissingAuthorizationHeader");
        post(a, tokens, token, "").expectError(401, "Unauthorized");

        assertThat(mns.counts(QUEUE).active()).isEqualTo(1);
        assertThat(mns.counts("other")).isEqualTo(MnsClient.Counts.NONE);
    }

    @Test
    void anApplicationsTokenServesAdmitAndForwardAuthWhateverHeaderTheProxyPassesOn() {
        String token = token("admit", ",'application':'shop'");
        String question = Json.of("{'application':'shop','interface':'/cart'}");
        post(a, "/fn/admit", token, question).expect(200);
        post(a, "/fn/admit", token, question.replace("shop", "bank")).expectError(403, "AccessDenied");
        forwardAuth("shop", token).expect(200);
        forwardAuth("bank", token).expectError(403, "AccessDenied");
    }

    @Test
    void revokingReachesEveryInstanceAndIsRecorded() {
        String token = queueToken("send");
        post(b, "/fn/send", token, SEND).expect(200);

        a.operator().succeed("DELETE", tokens + "/send", "");
        awaitRefusal(token);
        a.operator().call("DELETE", tokens + "/send").expectError(404, "NotFound");
        assertThat(Cluster.shared()
                        .database()
                        .column(
                                "SELECT concat(before, '>', after) FROM esclusa.change"
                                        + " WHERE account = ? AND kind = 'url-token' ORDER BY id",
                                account.name()))
                .containsExactly(">send on the queue orders", "send on the queue orders>");
    }

    @Test
    void puttingAgainKeepsTheSecretUnlessANewOneIsGiven() {
        String first = queueToken("send");
        assertThat(queueToken("send")).isNull();
        post(b, "/fn/send", first, SEND).expect(200);

        String second = UUID.randomUUID().toString();
        String request = "{" + SCOPE + Json.of(",'token':'%s'}", second);
        putToken("send", request).expect(200);
        putToken("send", request).expect(200);
        putToken("twin", request).expectError(400, "InvalidArgument", "Another token");
        post(b, "/fn/send", second, SEND).expect(200);
        awaitRefusal(first);
        assertThat(a.operator().call("GET", tokens).as(Tokens.class).tokens())
                .containsExactly(new Token("send", "send", QUEUE, null, null));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'function':'deleteQueue','queue':'q'}        | one of",
                "{'function':'send'}                           | queue",
                "{'function':'send','queue':'q','topic':'t'}   | alone",
                "{'function':'publish','queue':'q'}            | topic",
                "{'function':'maintain','queue':'q'}           | no queue",
                "{'function':'admit','application':''}         | application",
                "{'function':'maintain','token':'too-short'}   | 32"
            })
    void aTokenWithoutOneClearScopeIsRefused(String request, String word) {
        putToken("t", Json.of(request)).expectError(400, "InvalidArgument", word);
    }

    @Test
    void anAccountHasAThousandTokensAtMost() {
        Cluster.shared()
                .database()
                .execute("INSERT INTO esclusa.url_token (account_id, name, function, target, digest, created_at)"
                        + " SELECT id, 't' || n, 'maintain', '', name || n, 0"
                        + " FROM esclusa.account, generate_series(1, 999) n WHERE name = '" + account.name() + "'");
        putToken("last", "{" + SCOPE + "}").expect(200);
        putToken("more", "{" + SCOPE + "}").expectError(400, "InvalidArgument", "1000");
    }

    @Test
    void aSecretShowsInNoLogErrorMetricOrTable() {
        String token = queueToken("send");
        Database database = Cluster.shared().database();
        try (Instance talkative = Launch.on(database)
                .with("QUARKUS_LOG_LEVEL", "DEBUG")
                .with("QUARKUS_HTTP_ACCESS_LOG_ENABLED", true)
                .start()) {
            List<String> shown = new ArrayList<>();
            for (String path : List.of("/fn/send", "/fn/peek", "/fn/", "/events/" + QUEUE, "/nowhere", "/q/health")) {
                for (String tail : List.of("", "x", "%zz", "&token=again", "&%")) {
                    Reply reply = post(talkative, path, token + tail, SEND);
                    shown.add(reply.headers() + reply.body());
                }
            }
            shown.add(talkative.operator().call("GET", "/q/metrics").expect(200).body());
            shown.add(talkative
                    .operator()
                    .call("GET", tokens + "/send")
                    .expect(200)
                    .body());
            shown.addAll(database.column("SELECT t::text FROM esclusa.url_token t"));
            shown.addAll(database.column("SELECT c::text FROM esclusa.change c"));
            shown.addAll(talkative.log().lines().toList());

            assertThat(shown).anyMatch(line -> line.contains("\"POST /fn/send"));
            assertThat(shown.stream().filter(line -> line.contains(token))).isEmpty();
        }
    }

    private void awaitRefusal(String token) {
        for (Instance instance : List.of(a, b)) {
            Wait.until(
                            "the token is refused",
                            () -> post(instance, "/fn/send", token, SEND),
                            reply -> reply.status() != 200)
                    .expectError(403, "AccessDenied", "revoked");
        }
    }

    private Reply forwardAuth(String application, String token) {
        return a.endpoint()
                .send(Request.of("GET", "/forward-auth/" + application + "?token=" + token)
                        .with("X-Forwarded-Uri", "/cart")
                        .with("Authorization", "Bearer of-the-shop's-customer"));
    }

    private static Reply post(Instance instance, String path, String token, String body) {
        return instance.endpoint().send(Request.of("POST", path + "?token=" + token, body));
    }
}
