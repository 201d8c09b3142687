package io.esclusa.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Write what is there as a file for apply, with its secrets hidden.")
final class Export extends ClientCommand {
    @Option(names = "--account", paramLabel = "NAME", description = "Only this account, and no rules.")
    @Nullable
    String account;

    @Override
    Exit run() {
        JsonNode manifest = new Server()
                .operator("GET", account == null ? "manifest" : "manifest?account=" + Server.escape(account));
        return show(manifest, () -> out.document(YamlText.of(manifest)));
    }
}
