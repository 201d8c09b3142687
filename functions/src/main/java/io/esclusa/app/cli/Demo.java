package io.esclusa.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esclusa.app.cli.DemoTraffic.Second;
import io.esclusa.app.fn.ReceiveFunctions;
import io.esclusa.capacity.ClusterStatus;
import io.esclusa.flow.Effect;
import io.esclusa.throttle.Policy;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "As the operator, drive traffic through each policy in an account of its own.")
final class Demo extends ClientCommand {
    private static final String QUEUE = "demo";
    private static final int SCENES = 5;
    private static final int BATCH = 16;
    private static final int BATCHES_TO_HOARD = 150;
    private static final int BAR_WIDTH = 30;
    /** How long a scene runs over while it waits for its first refusal. */
    private static final int MAX_EXTRA_SECONDS = 45;

    @Option(names = "--seconds", paramLabel = "N", description = "About how long it takes (default: 60).")
    int seconds = 60;

    /** A scene that {@code refuses} goes on until its policy has. */
    private record Scene(String name, String story, int callsPerSecond, Policy policy, boolean refuses) {}

    @Override
    Exit run() {
        if (seconds < SCENES || seconds > 3600) {
            throw new Failure(Exit.MISTAKE, "--seconds must be between " + SCENES + " and 3600.");
        }
        Server server = new Server(Duration.ofSeconds(30));
        try (DemoAccount account = new DemoAccount(server)) {
            Runtime.getRuntime().addShutdownHook(new Thread(account::close, "end-demo"));
            try {
                account.open();
                say("The demo plays in the account " + account.name() + ". In the bars, # passed and x was refused.");
                play(server, account);
            } catch (Failure failure) {
                // After Ctrl-C, calls fail because the account is gone.
                if (!account.isClosed()) {
                    throw failure;
                }
            }
        }
        return Exit.DONE;
    }

    private void play(Server server, DemoAccount account) {
        account.call("createQueue", Wire.object().put("queue", QUEUE).put("visibilityTimeout", 1));
        JsonNode message = Wire.object().put("queue", QUEUE).put("body", "Hello");
        Supplier<CompletableFuture<Answer>> send = () -> account.start("send", message);

        account.setQuota(20, 1);
        play(
                account,
                send,
                new Scene(
                        "Quota",
                        "a hard cap of 20 a second. Refusals are held back, which slows a client that retries.",
                        50,
                        Policy.QUOTA,
                        true));

        account.setQuota(20, 3);
        play(
                account,
                send,
                new Scene(
                        "Capacity",
                        "the same quota, which may now stretch to 3 times while the cluster has room.",
                        50,
                        Policy.CAPACITY,
                        false));
        double room = Wire.read(server.operator("GET", "cluster"), ClusterStatus.class)
                .elasticFactor();
        say("  The cluster grants " + Math.round(room * 100)
                + "% of that stretch now. Under pressure it takes it back, and then");
        say("  sheds accounts above their fair share. The demo does not overload your server to show that.");

        account.setQuota(10_000, 1);
        account.setRule(Effect.FAST_FAILURE, 10, 0);
        play(
                account,
                send,
                new Scene(
                        "Fast failure",
                        "a flow rule of 10 a second refuses the rest at once.",
                        30,
                        Policy.FLOW_RULE,
                        true));

        account.setRule(Effect.WAITING_IN_LINE, 10, 1000);
        play(
                account,
                send,
                new Scene(
                        "Waiting in line",
                        "the same rule lets calls wait up to a second for their turn.",
                        15,
                        Policy.FLOW_RULE,
                        true));

        fill(account);
        ReceiveFunctions.BatchReceive hoard = new ReceiveFunctions.BatchReceive(QUEUE, BATCH, 0, "forgetful");
        play(
                account,
                () -> account.start("batchReceive", hoard),
                new Scene(
                        "Abnormal consumption",
                        "a consumer receives batches and never deletes, until it is slowed.",
                        100,
                        Policy.ABNORMAL_CONSUMPTION,
                        true));
    }

    private static void fill(DemoAccount account) {
        ObjectNode batch = Wire.object().put("queue", QUEUE);
        ArrayNode messages = batch.putArray("messages");
        IntStream.range(0, BATCH).forEach(i -> messages.addObject().put("body", "Hello"));
        IntStream.range(0, BATCHES_TO_HOARD).forEach(i -> account.call("batchSend", batch));
    }

    private void play(DemoAccount account, Supplier<CompletableFuture<Answer>> call, Scene scene) {
        say("");
        say(scene.name() + ", at " + scene.callsPerSecond() + " calls a second: " + scene.story());
        DemoTraffic traffic = new DemoTraffic(scene.callsPerSecond(), call);
        int planned = seconds / SCENES;
        String refusedId = "";
        for (int at = 1;
                at <= planned || (scene.refuses() && refusedId.isEmpty() && at <= planned + MAX_EXTRA_SECONDS);
                at++) {
            Second second = traffic.runOneSecond();
            if (account.isClosed()) {
                throw new Failure(Exit.FAILED, "The demo was stopped.");
            }
            ObjectNode event = Wire.object().put("scene", scene.name()).put("second", at);
            event.setAll(Wire.MAPPER.<ObjectNode>valueToTree(second));
            String line = describe(at, second);
            show(event, () -> out.line(line));
            checkOutput();
            if (second.failed() > 0 && second.passed() + second.refused() == 0) {
                throw new Failure(Exit.UNAVAILABLE, "Every call failed, so the demo ends here.");
            }
            refusedId = second.policy().equals(scene.policy().wireName()) ? second.requestId() : refusedId;
        }
        traffic.finish();
        if (!refusedId.isEmpty()) {
            say("  Try: esclusa why " + refusedId);
        } else if (scene.refuses()) {
            say("  This policy refused nothing. The server's settings may differ from the defaults.");
        }
    }

    private static String describe(int at, Second second) {
        int total = second.passed() + second.refused();
        int passing = total == 0 ? 0 : Math.round((float) BAR_WIDTH * second.passed() / total);
        String bar = "#".repeat(passing) + (total == 0 ? " " : "x").repeat(BAR_WIDTH - passing);
        return "%4d s  %s  %3d passed in %4d ms".formatted(at, bar, second.passed(), second.meanPassMillis())
                + (second.received() == 0 ? "" : ", with " + second.received() + " messages")
                + (second.refused() == 0
                        ? ""
                        : "; %d refused in %d ms by %s"
                                .formatted(second.refused(), second.meanRefusalMillis(), second.policy()))
                + (second.failed() == 0 ? "" : "; " + second.failed() + " failed");
    }

    private void say(String text) {
        if (!wantsJson()) {
            out.line(text);
        }
    }
}
