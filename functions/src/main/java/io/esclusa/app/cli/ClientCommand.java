package io.esclusa.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What the commands that call a server share: {@code --json}, and how they end. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
abstract class ClientCommand implements Callable<Integer> {
    final Terminal out = Terminal.out();

    @Spec
    CommandSpec spec;

    @Option(names = "--json", description = "Write JSON, for scripts.")
    boolean json;

    abstract Exit run();

    @Override
    public final Integer call() {
        try {
            Exit exit = run();
            checkOutput();
            return exit.code();
        } catch (Failure failure) {
            failure.lines().forEach(Terminal.err()::line);
            return failure.exit().code();
        }
    }

    /** Whether JSON was asked for, before or after the name of a subcommand. */
    final boolean wantsJson() {
        return json || (spec.parent().userObject() instanceof ClientCommand parent && parent.json);
    }

    /** Writes the answer as it is for a script, or lets {@code forPeople} do better. */
    final Exit show(JsonNode answer, Runnable forPeople) {
        if (wantsJson()) {
            out.json(answer.isMissingNode() ? Wire.object() : answer);
        } else {
            forPeople.run();
        }
        return Exit.DONE;
    }

    final void checkOutput() {
        if (out.failed()) {
            throw new Failure(Exit.FAILED, "The output could not be written.");
        }
    }
}
