package io.esclusa.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esclusa.app.admin.FlowRuleJson;
import io.esclusa.app.admin.FlowRulesResource;
import io.esclusa.app.manifest.Numbers;
import io.esclusa.flow.Effect;
import io.esclusa.flow.Scope;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rules",
        description = "As the operator, list, set or delete flow rules.",
        subcommands = {RulesCommand.Put.class, RulesCommand.Delete.class})
final class RulesCommand extends ClientCommand {

    @Override
    Exit run() {
        // One page holds them all.
        JsonNode page = new Server().operator("GET", "flow-rules");
        return show(
                page,
                () -> print(
                        out,
                        Wire.read(page, FlowRulesResource.FlowRulePage.class).rules()));
    }

    private static String pathOf(String rule) {
        return "flow-rules/" + Server.escape(rule);
    }

    private static void print(Terminal out, List<FlowRuleJson> rules) {
        out.table(
                List.of("RULE", "APPLICATION", "INTERFACE", "ACCOUNT", "QUEUE", "QPS", "PER", "ABOVE THAT", "STATE"),
                rules.stream().map(RulesCommand::row).toList());
    }

    private static List<String> row(FlowRuleJson rule) {
        return Terminal.row(
                rule.name(),
                rule.application(),
                rule.interfaceName(),
                rule.account(),
                rule.queue(),
                Numbers.plain(BigDecimal.valueOf(rule.qps())),
                rule.scope() == Scope.CLUSTER ? "cluster" : "instance",
                rule.effect() == Effect.FAST_FAILURE ? "refused" : "waits up to " + rule.timeoutMs() + " ms",
                Objects.equals(rule.enabled(), false) ? "off" : Objects.equals(rule.dryRun(), true) ? "dry run" : "on");
    }

    @Command(name = "set", description = "Change the given fields of a rule, or create it from --interface and --qps.")
    static final class Put extends ClientCommand {
        @Parameters(paramLabel = "RULE")
        String rule = "";

        @Option(names = "--application", paramLabel = "NAME", description = "By default, esclusa itself.")
        @Nullable
        String application;

        @Option(names = "--interface", paramLabel = "PATTERN", description = "Such as SendMessage, or *.")
        @Nullable
        String interfaceName;

        @Option(names = "--account", paramLabel = "NAME", description = "Only this account's requests.")
        @Nullable
        String account;

        @Option(names = "--queue", paramLabel = "NAME", description = "Only those for this queue.")
        @Nullable
        String queue;

        @Option(names = "--qps", paramLabel = "N", description = "Requests per second.")
        @Nullable
        Double qps;

        @Option(
                names = "--effect",
                paramLabel = "EFFECT",
                description = "FAST_FAILURE (the default) or WAITING_IN_LINE.")
        @Nullable
        String effect;

        @Option(names = "--timeout-ms", paramLabel = "N", description = "The longest wait in line.")
        @Nullable
        Integer timeoutMs;

        @Option(names = "--scope", paramLabel = "SCOPE", description = "INSTANCE (the default) or CLUSTER.")
        @Nullable
        String scope;

        @Option(names = "--enabled", arity = "1", paramLabel = "true|false", description = "Switch it on or off.")
        @Nullable
        Boolean enabled;

        @Override
        Exit run() {
            Server server = new Server();
            ObjectNode fields = current(server);
            ObjectNode given = Wire.object()
                    .put("application", application)
                    .put("interface", interfaceName)
                    .put("account", account)
                    .put("queue", queue)
                    .put("qps", qps)
                    .put("effect", effect)
                    .put("timeoutMs", timeoutMs)
                    .put("scope", scope)
                    .put("enabled", enabled);
            given.properties().stream()
                    .filter(field -> !field.getValue().isNull())
                    .forEach(field -> fields.set(field.getKey(), field.getValue()));
            JsonNode stored = server.operator("PUT", pathOf(rule), fields).result();
            return show(stored, () -> print(out, List.of(Wire.read(stored, FlowRuleJson.class))));
        }

        private ObjectNode current(Server server) {
            try {
                return (ObjectNode) server.operator("GET", pathOf(rule));
            } catch (Failure failure) {
                if (failure.exit() != Exit.NOT_FOUND) {
                    throw failure;
                }
                return Wire.object().put("effect", Effect.FAST_FAILURE.name());
            }
        }
    }

    @Command(name = "delete", description = "Delete a rule.")
    static final class Delete extends ClientCommand {
        @Parameters(paramLabel = "RULE")
        String rule = "";

        @Override
        Exit run() {
            return show(
                    new Server().operator("DELETE", pathOf(rule)), () -> out.line("The rule " + rule + " is gone."));
        }
    }
}
