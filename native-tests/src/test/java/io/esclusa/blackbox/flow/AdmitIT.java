package io.esclusa.blackbox.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Cluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdmitIT extends WithFlowRules {
    private static final String CHECKOUT = "'application':'shop','interface':'checkout',";

    @Test
    void aRequestWithoutARuleIsAdmittedWhateverTheQuota() {
        a.operator().capQuota(account, 1);

        assertThat(send(20, admit("blog", ""), a))
                .allMatch(reply -> reply.status() == 200 && reply.body().equals("{}"));
    }

    @Test
    void eachInstanceOfTheCallerHasOneThresholdOnAllOfOurs() {
        putRuleEverywhere(CHECKOUT + TWO_ONLY);

        assertThat(passed(send(5, admit("shop", "web-1"), a))).isEqualTo(2);
        assertThat(passed(send(5, admit("shop", "web-1"), b))).isZero();
        assertThat(passed(send(5, admit("shop", "web-2"), b))).isEqualTo(2);
    }

    @Test
    void aRuleWithoutAnAccountLimitsEachAccountByItself() {
        String question = Json.of("{'application':'%s','interface':'checkout'}", rule);
        a.operator()
                .succeed(
                        "PUT", rulePath, Json.of("{'application':'%s','interface':'checkout'," + TWO_ONLY + "}", rule));
        FunctionsClient neighbour = a.functions(Cluster.shared().newAccount());

        assertThat(passed(send(5, neighbour.request("admit", question), a))).isEqualTo(2);
        assertThat(passed(send(5, functions.request("admit", question), a))).isEqualTo(2);
    }

    @Test
    void anApplicationGivesItsRulesAnOwnerAndARefusal() {
        String path = "/admin/applications/" + rule;
        a.operator().succeed("PUT", path, Json.of("{'account':'%s','refusal':{'body':'Busy'}}", account.name()));
        a.operator().succeed("PUT", rulePath, Json.of("{'application':'%s','interface':'*'," + NONE + "}", rule));
        Request neighbours = admit(rule, "")
                .with("Authorization", Cluster.shared().newAccount().basicAuthorization());

        assertThat(a.endpoint().send(admit(rule, "")).expect(429).body()).isEqualTo("Busy");
        a.endpoint().send(neighbours).expect(200);
        assertThat(a.operator().call("GET", path).expect(200).body()).contains("\"status\":429", "text/plain");
        assertThat(a.operator()
                        .call("GET", "/admin/applications?prefix=" + rule)
                        .body())
                .contains("Busy");

        a.operator().call("DELETE", path).expect(204);
        a.endpoint().send(neighbours).expectError(429, "TooManyRequests");
    }

    @Test
    void aBadQuestionIsRefusedWithItsCause() {
        functions.call("admit", Json.of("{'application':'shop'}")).expectError(400, "InvalidArgument", "interface");
        a.endpoint().send(admit("esclusa", "")).expectError(400, "InvalidArgument", "application");
        a.endpoint().send(admit("shop", "x".repeat(129))).expectError(400, "InvalidArgument", "instance");
    }

    @ParameterizedTest
    @CsvSource({
        "/api/orders, 429",
        "/api/orders?page=2, 429",
        "/%61pi/orders, 429",
        "/api%2Forders, 429",
        "//api//orders, 429",
        "/static/../api/orders, 429",
        "/static/%2e%2e/api/orders, 429",
        "/../api/orders, 429",
        "/api/%00%ff, 429",
        "/static/api/orders, 200",
        "/static?next=/../api/orders, 200",
        "/100%, 400",
        "api, 400"
    })
    void forwardAuthMatchesThePathHoweverItIsSpelled(String uri, int status) {
        putRule("'application':'site','interface':'/api/*'," + NONE);

        a.endpoint().send(forwardAuth().with("X-Forwarded-Uri", uri)).expect(status);
    }

    @Test
    void forwardAuthNeedsAKeyAndAPath() {
        Request question = forwardAuth().with("X-Forwarded-Uri", "/");
        String wrongKey = new Account("", account.accessKeyId(), "wrong").basicAuthorization();

        a.endpoint().send(question.without("Authorization")).expectError(400, "MissingAuthorizationHeader");
        a.endpoint().send(question.with("Authorization", wrongKey)).expectError(403, "SignatureDoesNotMatch");
        a.endpoint().send(forwardAuth()).expectError(400, "InvalidArgument", "X-Forwarded-Uri");
    }

    @Test
    void aUrlTokenServesItsOwnApplicationAlone() {
        String query = "?token=" + newToken("site");

        a.endpoint()
                .send(Request.of("GET", "/forward-auth/site" + query).with("X-Forwarded-Uri", "/"))
                .expect(200);
        a.endpoint()
                .send(Request.of("GET", "/forward-auth/blog" + query).with("X-Forwarded-Uri", "/"))
                .expectError(403, "AccessDenied");
    }

    private Request forwardAuth() {
        return Request.of("GET", "/forward-auth/site").with("Authorization", account.basicAuthorization());
    }
}
