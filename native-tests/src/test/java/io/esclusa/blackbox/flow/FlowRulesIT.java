package io.esclusa.blackbox.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Endpoint;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Link;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowRulesIT extends WithFlowRules {
    private static final String SENDS = "'interface':'SendMessage',";

    /** One turn in 25 s, so whoever is second stays in line until the test acts. */
    private static final String SLOW_LINE = SENDS + "'qps':0.04,'effect':'WAITING_IN_LINE','timeoutMs':30000";

    record Rule(String name, String application, boolean enabled, double qps, int timeoutMs, String scope) {}

    record Rules(List<Rule> rules) {}

    @Test
    void aRuleIsPutReadListedAndDeleted() {
        putRule(SENDS + "'qps':2.5,'effect':'WAITING_IN_LINE'");
        Rule expected = new Rule(rule, "esclusa", true, 2.5, 500, "INSTANCE");

        Reply read = b.operator().call("GET", rulePath).expect(200);
        assertThat(read.as(Rule.class)).isEqualTo(expected);
        assertThat(b.operator().succeed("PUT", rulePath, read.body()).body()).isEqualTo(read.body());
        assertThat(b.operator()
                        .call("GET", "/admin/flow-rules?prefix=" + rule)
                        .as(Rules.class)
                        .rules())
                .containsExactly(expected);

        b.operator().call("DELETE", rulePath).expect(204);
        a.operator().call("GET", rulePath).expectError(404, "NotFound", rule);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'qps':1,'effect':'FAST_FAILURE'}                                              | interface is required
            {'interface':'Send','qps':1,'effect':'FAST_FAILURE'}                           | SendMessage
            {'interface':'SendMessage','qps':-1,'effect':'FAST_FAILURE'}                   | qps
            {'interface':'SendMessage','qps':1,'effect':'WARM_UP'}                         | WAITING_IN_LINE
            {'interface':'SendMessage','qps':1,'effect':0}                                 | effect
            {'interface':'SendMessage','qps':1,'effect':'WAITING_IN_LINE','timeoutMs':-1}  | timeoutMs
            {'interface':'SendMessage','qps':1,'effect':'FAST_FAILURE','refusal':{'status':200}} | refusal.status
            """)
    void aBadRuleIsRefusedWithItsCause(String body, String cause) {
        a.operator().call("PUT", rulePath, Json.of(body)).expectError(400, "InvalidArgument", cause);
        a.operator().call("GET", rulePath).expect(404);
    }

    @Test
    void aRefusalNamesItsRuleOnEitherInterfaceAndIsNotHeld() {
        putRule(SENDS + NONE);

        Reply xml = a.endpoint().send(mns.sendRequest(QUEUE, "refused"));
        Reply json = functions.call("send", new FunctionsClient.Send(QUEUE, "refused"));

        for (Reply reply : List.of(xml, json)) {
            reply.expectError(429, "TooManyRequests");
            assertThat(reply.header("x-esclusa-throttle")).isEqualTo("flow-rule");
            assertThat(reply.header("x-esclusa-rule")).isEqualTo(rule);
            assertThat(reply.header("x-esclusa-hold-ms")).isEqualTo("0");
            assertThat(reply.header("Retry-After")).isEqualTo("1");
        }
        assertThat(mns.counts(QUEUE).active()).isZero();
    }

    @Test
    void aCustomRefusalIsServedAsItIsButCannotRunScripts() {
        putRule("'interface':'*'," + NONE
                + ",'refusal':{'status':503,'contentType':'text/html','body':'<p>Später</p>'}");

        for (Reply reply : List.of(
                a.endpoint().send(mns.sendRequest(QUEUE, "refused")),
                mns.call("GET", QUEUE_PATH),
                functions.call("send", new FunctionsClient.Send(QUEUE, "refused")))) {
            assertThat(reply.expect(503).body()).isEqualTo("<p>Später</p>");
            assertThat(reply.headers().getAll("Content-Type"))
                    .singleElement()
                    .asString()
                    .matches("text/html; ?charset=utf-8");
            assertThat(reply.header("Content-Security-Policy")).startsWith("sandbox; default-src 'none'");
            assertThat(reply.header("X-Content-Type-Options")).isEqualTo("nosniff");
        }
    }

    @ParameterizedTest
    @CsvSource({"INSTANCE, 4", "CLUSTER, 2"})
    void twoInstancesHaveAThresholdEachUnlessItIsTheClusters(String scope, int expected) {
        putRuleEverywhere(SENDS + TWO_ONLY + ",'scope':'" + scope + "'");
        Request send = mns.sendRequest(QUEUE, "m");

        assertThat(passed(send(10, send, a)) + passed(send(10, send, b))).isEqualTo(expected);
        assertThat(mns.counts(QUEUE).active()).isEqualTo(expected);
    }

    @Test
    void theClustersLineIsPacedAcrossInstances() {
        putRuleEverywhere(SENDS + "'qps':10,'effect':'WAITING_IN_LINE','timeoutMs':30000,'scope':'CLUSTER'");
        long startNanos = System.nanoTime();

        try (Load load = new Load(8, a.endpoint(), b.endpoint())) {
            assertThat(passed(load.send(16, mns.sendRequest(QUEUE, "m")))).isEqualTo(16);
        }

        assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isGreaterThan(Duration.ofMillis(1490));
    }

    @Test
    void switchingARuleOffOnOneInstanceReleasesTheLineOnAnother() {
        putRuleEverywhere(SLOW_LINE);
        b.mns(account).send(QUEUE, "first");
        Future<Reply> waiting =
                joinTheLine(b.endpoint().connect(), b.endpoint().connect()).reply();

        putRule(SLOW_LINE + ",'enabled':false");

        assertThat(Wait.of(waiting).expect(201).took()).isLessThan(Duration.ofSeconds(20));
    }

    @Test
    void theSendOfAClientThatHangsUpInLineNeverHappens() {
        putRule(SLOW_LINE);
        mns.send(QUEUE, "first");
        joinTheLine(a.endpoint().connect(), a.endpoint().connect()).link().close();

        // The line has room for one, so a request that is not refused at once shows that the other has left.
        Future<Reply> next = Wait.until("the place is free", this::sendAndLinger, reply -> !reply.isComplete());
        a.operator().call("DELETE", rulePath).expect(204);

        Wait.of(next).expect(201);
        assertThat(functions.batchReceive(QUEUE, 16))
                .extracting(FunctionsClient.Message::body)
                .contains("first", "later")
                .doesNotContain("in line");
    }

    @Test
    void aDryRunRefusesNothingAndIsCountedInTheMetrics() {
        putRule(SENDS + TWO_ONLY + ",'dryRun':true");

        assertThat(passed(send(7, mns.sendRequest(QUEUE, "m"), a))).isEqualTo(7);

        Request metrics = Request.of("GET", "/q/metrics")
                .with("Authorization", "Bearer " + a.operator().token());
        assertThat(a.endpoint().send(metrics).body())
                .containsPattern("esclusa_flow_requests_total.outcome=.dry_run_refused.,rule=." + rule + ".,?. 5.0");
    }

    private record InLine(Link link, Future<Reply> reply) {}

    /** Of two requests for a line with room for one, the other is in it once one has been refused. */
    private InLine joinTheLine(Link one, Link two) {
        Request send = mns.sendRequest(QUEUE, "in line");
        InLine first = new InLine(one, one.sendAsync(send));
        InLine second = new InLine(two, two.sendAsync(send));
        Wait.of(Future.any(first.reply(), second.reply()));
        InLine refused = first.reply().isComplete() ? first : second;
        refused.reply().result().expect(429);
        refused.link().close();
        return refused.equals(first) ? second : first;
    }

    private Future<Reply> sendAndLinger() {
        Future<Reply> reply = a.endpoint().sendAsync(mns.sendRequest(QUEUE, "later"));
        Wait.of(Future.any(reply, Endpoint.VERTX.timer(3000)));
        return reply;
    }
}
