package io.esclusa.blackbox.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Child;
import io.esclusa.blackbox.harness.Programs;
import io.esclusa.blackbox.harness.Wait;
import io.esclusa.blackbox.harness.WithQueue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code /q/metrics}, and the files in infra/monitoring that read it. */
class MetricsIT extends WithQueue {
    private static final Path MONITORING = Path.of("../infra/monitoring").toAbsolutePath();
    private static final Pattern EXPRESSION = Pattern.compile("\"expr\": (\".*\"), \"legendFormat\"");

    @Test
    void metricsCountAnAccountsCallsAndNameOnlyQueuesThatExist() {
        mns.send(QUEUE, "one");
        mns.receive("invented", 0).expect(404);

        String metrics = scrapeUntil("esclusa_quota_units_total{account=\"%s\",} 3.0".formatted(account.name()));

        assertThat(metrics)
                .contains("esclusa_queue_messages{account=\"%s\",queue=\"orders\",state=\"active\",} 1.0"
                        .formatted(account.name()))
                .doesNotContain("invented");
        a.endpoint()
                .send(Request.of("GET", "/q/metrics").with("Authorization", account.basicAuthorization()))
                .expect(401);
    }

    @Test
    void everyMetricThatTheDashboardAndTheAlertsUseIsServed() throws IOException {
        a.operator().capQuota(account, 1);
        String rule = "/admin/flow-rules/" + account.name();
        a.operator()
                .succeed(
                        "PUT",
                        rule,
                        Json.of("{'interface':'*','account':'%s','qps':1000,'effect':'FAST_FAILURE'}", account.name()));
        Wait.until(
                "a send is refused", () -> mns.call(mns.sendRequest(QUEUE, "x")).status() == 429);
        a.operator().succeed("DELETE", rule, "");
        String files = Files.readString(MONITORING.resolve("dashboard.json"))
                + Files.readString(MONITORING.resolve("alerts.yml"));

        String metrics = scrapeUntil("esclusa_database_up 1.0");

        assertThat(Pattern.compile("esclusa_\\w+[a-z]\\b").matcher(files).results())
                .hasSizeGreaterThan(20)
                .allSatisfy(name -> assertThat(metrics).containsPattern("(?m)^(# TYPE )?" + name.group() + "\\b"));
    }

    @Test
    void promtoolAcceptsTheMetricsTheRulesAndTheDashboardsQueries(@TempDir Path scratch) throws IOException {
        assumeTrue(Programs.expected("promtool"), "promtool is not on the PATH");
        Path metrics = Files.write(
                scratch.resolve("metrics"),
                scrapeUntil("esclusa_database_up 1.0")
                        .lines()
                        .filter(line -> line.contains("esclusa_"))
                        .toList());
        Path queries = Files.writeString(
                scratch.resolve("queries.yml"),
                EXPRESSION
                        .matcher(Files.readString(MONITORING.resolve("dashboard.json")))
                        .results()
                        .map(found -> found.group(1).replace("$__rate_interval", "1m"))
                        .map(query -> "{record: 'q%x', expr: %s}".formatted(query.hashCode(), query))
                        .collect(Collectors.joining(",\n", "groups: [{name: dashboard, rules: [", "]}]")));

        promtool(new ProcessBuilder("promtool", "check", "metrics").redirectInput(metrics.toFile()));
        promtool(new ProcessBuilder("promtool", "check", "config", "--syntax-only", "prometheus.yml"));
        promtool(new ProcessBuilder("promtool", "test", "rules", "alerts-test.yml"));
        assertThat(promtool(new ProcessBuilder("promtool", "check", "rules", queries.toString())))
                .containsPattern("[1-9]\\d rules found");
    }

    private static String promtool(ProcessBuilder command) {
        try (Child child = new Child("promtool", command.directory(MONITORING.toFile()))) {
            assertThat(child.awaitExit()).as(child::log).isZero();
            return child.log();
        }
    }

    private String scrapeUntil(String line) {
        Request scrape = Request.of("GET", "/q/metrics")
                .with("Authorization", "Bearer " + a.operator().token())
                .with("Accept", "text/plain");
        assertThat(a.endpoint().send(scrape).expect(200).body()).contains("esclusa_database_up");
        return Wait.until(
                "the metrics have " + line,
                () -> a.endpoint().send(scrape).expect(200).body(),
                body -> body.contains(line) && body.contains("esclusa_database_up 1.0"));
    }
}
