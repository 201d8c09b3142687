package io.esclusa.blackbox.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.WithQueue;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the console's two kinds of credential open, and how its files are served. */
class ConsoleAccessIT extends WithQueue {
    private static final String OPERATOR = "Bearer " + Launch.ADMIN_TOKEN;
    private static final String ORDERS = Json.of("{'queue':'%s'}", QUEUE);

    private final Account neighbour = a.operator().newAccount();

    @Test
    void aKeyReadsItsOwnFiguresAndNobodyElses() {
        a.functions(neighbour).createQueue("secrets");
        for (String target : List.of(
                "usage/history?account=%s",
                "usage/accounts?account=%s",
                "usage/queues?account=%s&marker=a%%2Fa",
                "usage/topics?account=%s",
                "usage/interfaces?account=%s",
                "usage/throttled?account=%s&seconds=60",
                "usage/requests/016B39E2C1D41F0A77C3B952?account=%s",
                "alerts?account=%s",
                "quota-applications?account=%s",
                "accounts/%s/consumers",
                "accounts/%s/guard")) {
            Reply own = withKey("GET", target.formatted(account.name())).expect(200);
            assertThat(own.body()).doesNotContain("secrets", neighbour.name());
            withKey("GET", target.formatted(neighbour.name())).expectError(403, "AccessDenied");
        }
        assertThat(withKey("GET", "usage/queues?account=" + account.name()).body())
                .contains(QUEUE);
    }

    @Test
    void aKeyOpensNothingElseOfTheOperatorsApiHoweverItIsSpelled() {
        for (String target : List.of(
                "usage/queues",
                "usage/queues?ACCOUNT=%1$s",
                "usage/queues?account=%1$s&account=%2$s",
                "usage/queues?account=%2$s&account=%1$s",
                "usage/queues/../../changes?account=%1$s",
                "accounts/%1$s/consumers/../keys",
                "accounts/%1$s%%2F..%%2F%2$s/consumers",
                "flow-rules?account=%1$s",
                "alert-events?account=%1$s",
                "cluster?account=%1$s")) {
            withKey("GET", target.formatted(account.name(), neighbour.name())).expect(401);
        }
        withKey("DELETE", "accounts/" + account.name() + "/guard").expect(401);
        Account guess = new Account(account.name(), account.accessKeyId(), "wrong");
        send("GET", "/admin/usage/queues?account=" + account.name(), guess.basicAuthorization())
                .expectError(403, "SignatureDoesNotMatch");
    }

    @Test
    void theOperatorCallsFunctionsForAnAccountEvenWhileItIsRefused() {
        functions.send(QUEUE, "hello");
        String rule = "/admin/flow-rules/" + account.name();
        a.operator()
                .succeed(
                        "PUT",
                        rule,
                        Json.of("{'account':'%s','interface':'*','qps':0,'effect':'FAST_FAILURE'}", account.name()));
        functions.call("peek", ORDERS).expect(429);

        assertThat(onBehalf("peek", account.name(), OPERATOR).expect(200).body())
                .contains("hello");
        assertThat(onBehalf("purgeQueue", account.name(), OPERATOR).expect(200).body())
                .isEqualTo("{\"messages\":1}");
        onBehalf("receive", account.name(), OPERATOR).expectError(403, "AccessDenied", "peek");
        onBehalf("peek", "nobody", OPERATOR).expectError(404, "AccountNotExist");
        a.operator().succeed("DELETE", rule, "");
    }

    @Test
    void onlyTheOperatorCanNameAnAccount() {
        onBehalf("peek", account.name(), neighbour.basicAuthorization()).expect(401);
        onBehalf("peek", account.name(), "Bearer wrong").expect(401);
        send("GET", "/console/session", "Bearer wrong").expect(401);
    }

    @Test
    void theFilesComeWithAStrictPolicyAndNoOtherResourceIsServed() {
        Reply page = a.endpoint().send(Request.of("GET", "/console/")).expect(200);
        assertThat(page.header("Content-Type")).isEqualTo("text/html; charset=utf-8");
        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        b.endpoint()
                .send(Request.of("GET", "/console/").with("If-None-Match", page.header("ETag")))
                .expect(304);
        assertThat(a.endpoint()
                        .send(Request.of("GET", "/console/core/api.js"))
                        .expect(200)
                        .header("Content-Type"))
                .startsWith("text/javascript");

        for (String target : List.of("missing.js", "core", "../build.properties", "%2e%2e%2fbuild.properties")) {
            a.endpoint().send(Request.of("GET", "/console/" + target)).expect(404);
        }
    }

    private Reply withKey(String method, String target) {
        return send(method, "/admin/" + target, account.basicAuthorization());
    }

    private Reply send(String method, String target, String authorization) {
        return a.endpoint().send(Request.of(method, target).with("Authorization", authorization));
    }

    private Reply onBehalf(String function, String named, String authorization) {
        return a.endpoint()
                .send(Request.of("POST", "/fn/" + function, ORDERS)
                        .with("Authorization", authorization)
                        .with("x-esclusa-account", named));
    }
}
