package io.esclusa.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.esclusa.app.fn.ReceiveFunctions;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "receive", description = "Receive messages. Unless they are deleted, they come again.")
final class Receive extends ClientCommand {
    @Parameters(paramLabel = "QUEUE")
    String queue = "";

    @Option(names = "--max", paramLabel = "N", description = "Up to this many: 1 to 16 (default: 1).")
    int max = 1;

    @Option(names = "--wait", paramLabel = "SECONDS", description = "How long to wait for one: 0 to 30.")
    @Nullable
    Integer waitSeconds;

    @Option(names = "--consumer", paramLabel = "ID", description = "Who is receiving.")
    @Nullable
    String consumerId;

    @Option(names = "--delete", description = "Delete them once they are written out.")
    boolean delete;

    @RegisterForReflection
    record Received(String messageId, String body, String receiptHandle, int dequeueCount) {}

    @RegisterForReflection
    record Batch(List<Received> messages) {}

    @Override
    Exit run() {
        Server server = new Server();
        JsonNode answer =
                server.function("batchReceive", new ReceiveFunctions.BatchReceive(queue, max, waitSeconds, consumerId));
        List<Received> messages = Wire.read(answer, Batch.class).messages();
        if (messages.isEmpty()) {
            show(answer, () -> Terminal.err().line("No message came."));
            return Exit.NOTHING;
        }
        show(
                answer,
                () -> out.table(
                        List.of("ID", "DELIVERY", "RECEIPT", "BODY"),
                        messages.stream()
                                .map(one -> Terminal.row(
                                        one.messageId(),
                                        one.dequeueCount(),
                                        delete ? null : one.receiptHandle(),
                                        one.body()))
                                .toList()));
        if (delete) {
            checkOutput();
            DeleteMessages.delete(
                    server,
                    queue,
                    messages.stream().map(Received::receiptHandle).toList());
        }
        return Exit.DONE;
    }
}
