package io.esclusa.blackbox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.harness.OnSharedCluster;
import io.esclusa.blackbox.harness.Ports;
import io.esclusa.blackbox.harness.Wait;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClientIT extends OnSharedCluster {
    private final CommandLine esclusa = CommandLine.of(a).as(account);

    record Why(String policy, List<String> remedies) {}

    @Test
    void aMessageGoesThroughAQueueAndCannotSteerTheTerminal() {
        String body = "@café\r\u009b2J\nnext";
        esclusa.run("queues", "create", "jobs").expect(0);
        String id = esclusa.run("send", "jobs", body).expect(0).strip();
        assertThat(esclusa.run("queues").expect(0)).containsPattern("jobs +1 +0 +0 +30 s");

        assertThat(esclusa.run("receive", "jobs", "--delete").expect(0))
                .contains(id, "@café\\u000d\\u009b2J\\nnext")
                .hasLineCount(2);
        assertThat(functions.call("getQueue", Json.of("{'queue':'jobs'}")).body())
                .contains("\"inactiveMessages\":0");
        esclusa.run("receive", "jobs").expect(5);

        functions.send("jobs", body);
        String json = esclusa.run("receive", "jobs", "--json").expect(0);
        FunctionsClient.Message message =
                Json.read(json, FunctionsClient.Messages.class).messages().get(0);
        assertThat(json).matches("[ -~]*\n");
        assertThat(message.body()).isEqualTo(body);
        esclusa.run("delete", "jobs", message.receiptHandle()).expect(0);

        esclusa.run("queues", "delete", "jobs").expect(0);
        assertThat(esclusa.run("send", "jobs", "late").expect(4)).contains("QueueNotExist");
    }

    @Test
    void aQuotaIsSetAskedForAndShown() {
        assertThat(esclusa.run("quota", "set", account.name(), "70", "--elastic-ceiling", "1")
                        .expect(0))
                .containsPattern(" 70 +70 +1x +70 ");
        assertThat(esclusa.run("quota", "request", "90").expect(0)).contains("waits for the operator");
        assertThat(esclusa.run("quota").expect(0)).containsPattern(" 70 +70 +1x +70 ");
    }

    @Test
    void aRuleBitesAndWhyExplainsItWithTheServerOrWithout() {
        String rule = account.name();
        functions.createQueue("jobs");
        esclusa.run("rules", "set", rule, "--interface", "SendMessage", "--account", account.name(), "--qps", "0")
                .expect(0);
        assertThat(esclusa.run("rules").expect(0)).containsPattern(rule + " +esclusa +SendMessage .* refused +on");

        String id = esclusa.run("send", "jobs", "one").expect(6).replaceFirst("(?s).*esclusa why (\\w+).*", "$1");
        Wait.until(
                "the refusal is recorded",
                () -> a.operator()
                        .call("GET", "/admin/usage/requests/" + id)
                        .body()
                        .contains(rule));
        assertThat(esclusa.run("why", id).expect(0)).contains("flow-rule", rule, "jobs", "esclusa rules set");
        Why offline = Json.read(offline().run("why", id, "--json").expect(0), Why.class);
        assertThat(offline.policy()).isEqualTo("flow-rule");
        assertThat(offline.remedies()).isNotEmpty();

        assertThat(esclusa.run("rules", "set", rule, "--enabled", "false").expect(0))
                .containsPattern("SendMessage .* off");
        functions.send("jobs", "two");
        esclusa.run("rules", "delete", rule).expect(0);
        a.operator().call("GET", "/admin/flow-rules/" + rule).expect(404);
    }

    @Test
    void eachKindOfFailureHasItsExitCode() {
        assertThat(offline().run("queues").expect(7)).contains("Nothing answers");
        assertThat(esclusa.with("ESCLUSA_ADMIN_TOKEN", "s3cret").run("rules").expect(3))
                .doesNotContain("s3cret");
        assertThat(esclusa.run("why", "12").expect(2)).contains("24 hexadecimal digits");
    }

    private CommandLine offline() {
        return esclusa.with("ESCLUSA_URL", "http://" + Ports.LOOPBACK + ":" + Ports.free());
    }
}
