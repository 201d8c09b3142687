package io.esclusa.blackbox.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.esclusa.blackbox.harness.Child;
import io.esclusa.blackbox.harness.OnSharedCluster;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class NodeSdkIT extends OnSharedCluster {
    private static final Path SOURCES = Path.of("src/test/node");
    private static final Path WORK = Product.TARGET.resolve("node");

    @Test
    void theNodeSdkRunsEveryQueueOperation() throws IOException {
        assumeTrue(
                Programs.expected("node", "npm"), "The Node SDK was not tested: node and npm are not both on the PATH");
        Files.createDirectories(WORK);
        for (String name : List.of("package.json", "package-lock.json", "sdk.test.js")) {
            Files.copy(SOURCES.resolve(name), WORK.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        }

        run("npm", "ci", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier");

        assertThat(run("node", "--test-reporter=tap", "sdk.test.js")).contains("# pass 5", "# fail 0");
    }

    private String run(String... command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(WORK.toFile());
        builder.environment().put("MNS_ENDPOINT", a.endpoint().url());
        builder.environment().put("MNS_KEY_ID", account.accessKeyId());
        builder.environment().put("MNS_KEY_SECRET", account.accessKeySecret());
        try (Child child = new Child(command[0], builder)) {
            int status = child.awaitExit();
            assertThat(status).as("%s", child.log()).isZero();
            return child.log();
        }
    }
}
