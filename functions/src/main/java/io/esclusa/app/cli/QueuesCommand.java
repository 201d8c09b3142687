package io.esclusa.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esclusa.app.fn.QueueFunctions;
import io.esclusa.app.fn.QueueJson;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "queues",
        description = "List, create or delete your account's queues.",
        subcommands = {QueuesCommand.Create.class, QueuesCommand.Delete.class})
final class QueuesCommand extends ClientCommand {
    @Option(names = "--prefix", paramLabel = "TEXT", description = "Only those whose names start so.")
    @Nullable
    String prefix;

    @Override
    Exit run() {
        Server server = new Server();
        ObjectNode all = Wire.object();
        ArrayNode queues = all.putArray("queues");
        String marker = null;
        do {
            JsonNode page = server.function("listQueues", new QueueFunctions.Listing(prefix, marker, null));
            page.path("queues").forEach(queues::add);
            marker = page.path("nextMarker").textValue();
        } while (marker != null);
        return show(
                all,
                () -> out.table(
                        List.of("QUEUE", "READY", "IN FLIGHT", "DELAYED", "VISIBILITY", "DEAD LETTERS"),
                        Wire.read(all, QueueFunctions.QueuePage.class).queues().stream()
                                .map(QueuesCommand::row)
                                .toList()));
    }

    private static List<String> row(QueueJson queue) {
        return Terminal.row(
                queue.queue(),
                queue.activeMessages(),
                queue.inactiveMessages(),
                queue.delayMessages(),
                queue.visibilityTimeout() + " s",
                queue.dlqPolicy().deadLetterTargetQueue());
    }

    @Command(name = "create", description = "Create a queue. For its other attributes, use apply.")
    static final class Create extends ClientCommand {
        @Parameters(paramLabel = "QUEUE")
        String queue = "";

        @Option(
                names = "--visibility-timeout",
                paramLabel = "SECONDS",
                description = "How long a received message is hidden.")
        @Nullable
        Integer visibilityTimeout;

        @Override
        Exit run() {
            JsonNode made = new Server()
                    .function(
                            "createQueue",
                            new QueueFunctions.Attributes(
                                    queue, null, null, null, visibilityTimeout, null, null, null, null));
            return show(made, () -> out.line("The queue " + queue + " is there."));
        }
    }

    @Command(name = "delete", description = "Delete a queue, and its messages.")
    static final class Delete extends ClientCommand {
        @Parameters(paramLabel = "QUEUE")
        String queue = "";

        @Override
        Exit run() {
            JsonNode done = new Server().function("deleteQueue", new QueueFunctions.Named(queue));
            return show(done, () -> out.line("The queue " + queue + " is gone."));
        }
    }
}
