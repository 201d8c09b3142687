package io.esclusa.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esclusa.app.admin.QuotaResource.QuotaRequest;
import io.esclusa.app.fn.QuotaFunctions;
import io.esclusa.app.manifest.Numbers;
import io.esclusa.command.GetQuota;
import io.esclusa.quota.Application;
import io.esclusa.quota.Quota;
import io.esclusa.quota.Usage;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "quota",
        description = "Show a quota and its use, ask for more, or set it.",
        subcommands = {QuotaCommand.Request.class, QuotaCommand.Put.class})
final class QuotaCommand extends ClientCommand {
    @Option(
            names = "--account",
            paramLabel = "NAME",
            description = "As the operator, this account's in place of your own.")
    @Nullable
    String account;

    @Override
    Exit run() {
        Server server = new Server();
        return print(this, account == null ? server.function("getQuota", Wire.object()) : standingOf(server, account));
    }

    private static String pathOf(String account) {
        return "accounts/" + Server.escape(account);
    }

    private static JsonNode standingOf(Server server, String account) {
        ObjectNode standing = Wire.object();
        standing.set("quota", server.operator("GET", pathOf(account) + "/quota"));
        standing.set("usage", server.operator("GET", pathOf(account) + "/usage"));
        return standing;
    }

    private static Exit print(ClientCommand command, JsonNode answer) {
        GetQuota.Standing standing = Wire.read(answer, GetQuota.Standing.class);
        Quota quota = standing.quota();
        Usage usage = standing.usage();
        return command.show(
                answer,
                () -> command.out.table(
                        List.of("TPS NOW", "QUOTA", "LIMIT IN FORCE", "CEILING", "SELF-SERVICE MAX", "STORED BYTES"),
                        List.of(Terminal.row(
                                usage.tps(),
                                usage.quotaInForce(),
                                Math.round(usage.limitInForce()),
                                Numbers.plain(BigDecimal.valueOf(quota.elasticCeiling())) + "x",
                                quota.selfServiceMaxTps(),
                                usage.storedBytes() + " of " + quota.maxStoredBytes()))));
    }

    @Command(name = "request", description = "Apply for a higher quota for your account.")
    static final class Request extends ClientCommand {
        @Parameters(paramLabel = "TPS")
        int tps;

        @Option(names = "--reason", paramLabel = "TEXT", description = "For the operator to read.")
        @Nullable
        String reason;

        @Override
        Exit run() {
            JsonNode answer = new Server().function("applyForQuota", new QuotaFunctions.Applying(tps, reason));
            Application application = Wire.read(answer, Application.class);
            String state = application.status() == Application.Status.GRANTED ? "is granted" : "waits for the operator";
            return show(
                    answer,
                    () -> out.line(
                            "Application %s, for %s TPS, %s.".formatted(application.applicationId(), tps, state)));
        }
    }

    @Command(name = "set", description = "As the operator, set an account's quota. Grants above it are revoked.")
    static final class Put extends ClientCommand {
        @Parameters(index = "0", paramLabel = "ACCOUNT")
        String account = "";

        @Parameters(index = "1", paramLabel = "TPS")
        int tps;

        @Option(names = "--elastic-ceiling", paramLabel = "TIMES", description = "1 is a hard cap (default: as it is).")
        @Nullable
        Double elasticCeiling;

        @Option(
                names = "--self-service-max",
                paramLabel = "TPS",
                description = "What it gets just by asking (default: TPS).")
        @Nullable
        Integer selfServiceMaxTps;

        @Option(
                names = "--max-stored-bytes",
                paramLabel = "BYTES",
                description = "How much it may store (default: as it is).")
        @Nullable
        Long maxStoredBytes;

        @Override
        Exit run() {
            Server server = new Server();
            String path = pathOf(account) + "/quota";
            Quota current = Wire.read(server.operator("GET", path), Quota.class);
            QuotaRequest request = new QuotaRequest(
                    tps,
                    Objects.requireNonNullElse(elasticCeiling, current.elasticCeiling()),
                    selfServiceMaxTps,
                    Objects.requireNonNullElse(maxStoredBytes, current.maxStoredBytes()));
            server.operator("PUT", path, request).result();
            return print(this, standingOf(server, account));
        }
    }
}
