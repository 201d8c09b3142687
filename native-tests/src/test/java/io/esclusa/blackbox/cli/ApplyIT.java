package io.esclusa.blackbox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.OnSharedCluster;
import io.esclusa.blackbox.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApplyIT extends OnSharedCluster {
    private static final String SECRET = "the-secret-of-the-shop";

    private final CommandLine esclusa = CommandLine.of(a);

    @TempDir
    Path files;

    record Outcome(List<Object> changes, int unchanged) {}

    @Test
    void theSampleIsAppliedOnceAndItsExportChangesNothing() throws IOException {
        String sample = Product.CHECKOUT.resolve("infra/esclusa.yaml").toString();
        // Rules are the whole server's, and so is an export.
        try (Instance server = Launch.on(Database.fresh()).start()) {
            CommandLine own = CommandLine.of(server).with("SHOP_KEY_SECRET", SECRET);

            String planned = own.run("apply", sample, "--dry-run").expect(0);
            assertThat(planned).contains("+ queue shop/orders\n    visibilityTimeout: 60\n", "13 to create");
            server.operator().call("GET", "/admin/accounts/shop").expect(404);

            String applied = own.run("apply", sample).expect(0);
            assertThat(applied).contains("13 created");
            server.functions(new Account("shop", "shop-backend", SECRET)).send("orders", "one");
            assertThat(own.run("apply", sample).expect(0))
                    .isEqualTo("0 created, 0 updated, 0 deleted, 13 unchanged.\n");

            String exported = own.run("export").expect(0);
            // With the account default and its key.
            assertThat(own.run("apply", file("export.yaml", exported), "--prune")
                            .expect(0))
                    .isEqualTo("0 created, 0 updated, 0 deleted, 15 unchanged.\n");
            assertThat(own.run("export", "--account", "shop", "--json").expect(0))
                    .contains("orders-dead")
                    .doesNotContain("default", "flowRules");
            assertThat(planned + applied + exported + server.log()).doesNotContain(SECRET);
        }
    }

    @Test
    void aChangeShowsAsADiffAndPruningSaysWhatItLoses() throws IOException {
        functions.createQueue("kept");
        functions.createQueue("old");
        functions.send("old", "one");
        String file = file(
                "a.json", Json.of("{'accounts':{'%s':{'queues':{'kept':{'visibilityTimeout':5}}}}}", account.name()));

        assertThat(esclusa.run("apply", file).expect(0)).contains("visibilityTimeout: 30 -> 5", "1 not in the file");
        functions.call("getQueue", Json.of("{'queue':'old'}")).expect(200);

        assertThat(esclusa.run("apply", file, "--prune").expect(0))
                .contains("- queue " + account.name() + "/old\n    loses 1 message\n");
        functions.call("getQueue", Json.of("{'queue':'old'}")).expect(404);
    }

    @Test
    void aQueueTakesItsTypeAsCreateQueueDoes() throws IOException {
        String manifest = "{'accounts':{'%s':{'queues':{'typed':{'queueType':'%s'}}}}}";

        assertThat(esclusa.run("apply", file("fifo.json", Json.of(manifest, account.name(), "fifo")))
                        .expect(2))
                .contains("ordered (FIFO) queues are not supported");
        assertThat(esclusa.run("apply", file("normal.json", Json.of(manifest, account.name(), "normal")))
                        .expect(0))
                .contains("1 created");
    }

    @Test
    void everyMistakeComesWithItsLineAndNothingIsChanged() throws IOException {
        String fields = file("fields.yaml", """
                accounts:
                  %s:
                    queues:
                      fine:
                      slow:
                        delaySeconds: 1
                        visibilityTimeout: 0
                      typo:
                        delaySeconds: 1
                        visibility: 5
                      poison:
                        dlqPolicy:
                          deadLetterTargetQueue: fine
                          maxReceiveCount: 0
                    triggers: [one]
                rules: {}
                """.formatted(account.name()));
        String references = file("references.yaml", """
                accounts:
                  %s:
                    queues:
                      fine:
                      bad_name:
                      poison:
                        dlqPolicy:
                          maxReceiveCount: 3
                          deadLetterTargetQueue: absent
                flowRules:
                  of-nobody:
                    qps: 1
                    account: nobody
                    interface: SendMessage
                    effect: FAST_FAILURE
                """.formatted(account.name()));

        assertThat(linesNamedIn(esclusa.run("apply", fields).expect(2))).containsExactly(7, 10, 14, 15, 16);
        assertThat(linesNamedIn(esclusa.run("apply", references).expect(2))).containsExactly(5, 9, 13);
        functions.call("getQueue", Json.of("{'queue':'fine'}")).expectError(404, "QueueNotExist");
    }

    @Test
    void aThousandQueuesAreMadeOnceByTwoCommandsAtOnce() throws IOException {
        String queues = IntStream.range(0, 1000)
                .mapToObj(i -> "      q%d: {dlqPolicy: {deadLetterTargetQueue: q%d, maxReceiveCount: 3}}\n"
                        .formatted(i, (i + 1) % 1000))
                .collect(Collectors.joining());
        String file = file("many.yaml", "accounts:\n  " + account.name() + ":\n    queues:\n" + queues);

        try (Instance other = CommandLine.of(b).start("apply", file, "--json")) {
            Outcome one = Json.read(esclusa.run("apply", file, "--json").expect(0), Outcome.class);
            Outcome two = Json.read(new CommandLine.Ended(other.awaitExit(), other.log()).expect(0), Outcome.class);

            assertThat(List.of(one.changes().size(), two.changes().size())).containsExactlyInAnyOrder(1000, 0);
            assertThat(one.unchanged() + two.unchanged()).isEqualTo(1002);
        }
        functions.send("q999", "one");
    }

    @Test
    void theEndpointIsDescribedAndTakesNoMisspeltOption() {
        assertThat(a.operator().call("GET", "/q/openapi").body()).contains("/admin/manifest", "QueueEntry");
        a.operator().call("POST", "/admin/manifest?dry-run=true", "{}").expectError(400, "InvalidArgument", "dryRun");
        a.operator().call("POST", "/admin/manifest", "[]").expectError(400, "InvalidArgument", "mistake");
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(files.resolve(name), text).toString();
    }

    private static List<Integer> linesNamedIn(String output) {
        return Pattern.compile("\\.yaml:(\\d+): ")
                .matcher(output)
                .results()
                .map(found -> Integer.valueOf(found.group(1)))
                .toList();
    }
}
