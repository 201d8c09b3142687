package io.esclusa.app.cli;

import io.esclusa.app.error.CannotStart;
import io.esclusa.app.launch.Environment;
import io.esclusa.app.launch.Migrator;
import io.quarkus.runtime.annotations.QuarkusMain;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The command line. Only {@code serve} and {@code lambda} boot Quarkus, so every other command answers at once. */
@QuarkusMain
@Command(
        name = "esclusa",
        description = "A message queue that protects itself and its tenants.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = ScopeType.INHERIT,
        subcommands = {
            Serve.class,
            Lambda.class,
            Apply.class,
            Export.class,
            QueuesCommand.class,
            Send.class,
            Receive.class,
            DeleteMessages.class,
            QuotaCommand.class,
            RulesCommand.class,
            Why.class,
            Demo.class
        })
public final class Main {
    private Main() {}

    public static void main(String... args) {
        // Reading the options of all the commands takes milliseconds, which a cold start does not have to spare.
        System.exit(
                switch (args.length == 1 ? args[0] : "") {
                    case "serve" -> execute(new Serve());
                    case "lambda" -> execute(new Lambda());
                    case Migrator.COMMAND -> Migrator.runAsChild(new Environment(System.getenv()));
                    default -> execute(new Main(), args);
                });
    }

    private static int execute(Object command, String... args) {
        return new CommandLine(command)
                // A body may start with @, and must not be taken for the name of a file.
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler(Main::explain)
                .execute(args);
    }

    private static int explain(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof CannotStart)) {
            throw failure;
        }
        command.getErr().println(failure.getMessage());
        return CommandLine.ExitCode.SOFTWARE;
    }
}
