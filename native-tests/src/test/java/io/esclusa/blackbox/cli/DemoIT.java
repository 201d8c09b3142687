package io.esclusa.blackbox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.OnSharedCluster;
import io.esclusa.blackbox.harness.Wait;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DemoIT extends OnSharedCluster {
    private final CommandLine esclusa = CommandLine.of(a);

    @Test
    void itMeetsEachPolicyAndLeavesNothingBehind() {
        String output = esclusa.run("demo", "--seconds", "5").expect(0);

        assertThat(output).contains("by quota", "The cluster grants", "by flow-rule", "by abnormal-consumption");
        assertIsGone(output);
    }

    @Test
    void itCleansUpWhenItIsStopped() {
        try (Instance demo = esclusa.start("demo")) {
            Wait.until("traffic flows", () -> demo.log().contains(" passed in "));
            demo.terminate();

            assertThat(demo.awaitExit()).isEqualTo(143);
            assertThat(demo.log()).doesNotContain("Exception");
            assertIsGone(demo.log());
        }
    }

    private void assertIsGone(String output) {
        String name = Pattern.compile("demo-\\w+")
                .matcher(output)
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        a.operator().call("GET", "/admin/accounts/" + name).expectError(404, "AccountNotExist");
        a.operator().call("GET", "/admin/flow-rules/" + name).expect(404);
    }
}
