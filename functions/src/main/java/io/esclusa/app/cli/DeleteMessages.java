package io.esclusa.app.cli;

import io.esclusa.app.fn.SettleFunctions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "delete", description = "Delete messages that were received.")
final class DeleteMessages extends ClientCommand {
    @Parameters(index = "0", paramLabel = "QUEUE")
    String queue = "";

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "RECEIPT")
    List<String> receipts = new ArrayList<>();

    @Override
    Exit run() {
        delete(new Server(), queue, receipts);
        return show(Wire.object().put("deleted", receipts.size()), () -> out.line(receipts.size() + " deleted."));
    }

    static void delete(Server server, String queue, List<String> receipts) {
        List<String> refusals = Wire.read(
                        server.function("batchDelete", new SettleFunctions.BatchDelete(queue, receipts)),
                        SettleFunctions.Failures.class)
                .failed()
                .stream()
                .map(failed ->
                        "%s was not deleted. %s: %s".formatted(failed.receiptHandle(), failed.code(), failed.message()))
                .toList();
        if (!refusals.isEmpty()) {
            throw new Failure(Exit.FAILED, refusals);
        }
    }
}
