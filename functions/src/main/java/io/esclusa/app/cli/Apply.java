package io.esclusa.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.esclusa.app.manifest.MistakeJson;
import io.esclusa.app.manifest.OutcomeJson;
import io.esclusa.app.manifest.OutcomeJson.Action;
import io.esclusa.app.manifest.OutcomeJson.FieldChange;
import io.esclusa.app.manifest.OutcomeJson.StepJson;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "apply", description = "Make accounts, queues, rules and the rest as a file describes them.")
final class Apply extends ClientCommand {
    @Parameters(paramLabel = "FILE", description = "YAML or JSON, or - for standard input.")
    String file = "";

    @Option(names = "--dry-run", description = "Show the changes and the mistakes, but change nothing.")
    boolean dryRun;

    @Option(names = "--prune", description = "Delete what the file's sections leave out.")
    boolean prune;

    @Override
    Exit run() {
        Document document = Document.read(file);
        if (document.tree().isMissingNode() || document.tree().isNull()) {
            throw new Failure(Exit.MISTAKE, Document.mistake(file, 1, "The file is empty."));
        }
        JsonNode manifest = References.resolve(document, System.getenv());
        Answer answer = new Server().operator("POST", "manifest?dryRun=" + dryRun + "&prune=" + prune, manifest);
        if (answer.body().has("mistakes")) {
            MistakeJson.Report report = Wire.read(answer.body(), MistakeJson.Report.class);
            throw document.failure(report.mistakes(), report.message());
        }
        JsonNode outcome = answer.result();
        return show(outcome, () -> print(Wire.read(outcome, OutcomeJson.class)));
    }

    private void print(OutcomeJson outcome) {
        for (StepJson step : outcome.changes()) {
            String sign =
                    switch (step.action()) {
                        case CREATE -> "+";
                        case UPDATE -> "~";
                        case DELETE -> "-";
                    };
            out.line(sign + " " + step.kind() + " " + step.name());
            step.fields().forEach(field -> out.line("    " + field.field() + ": " + values(step.action(), field)));
            if (step.loses() != null) {
                out.line("    loses " + step.loses());
            }
        }
        String counts = dryRun
                ? "Dry run: %d to create, %d to update, %d to delete, %d unchanged."
                : "%d created, %d updated, %d deleted, %d unchanged.";
        out.line(counts.formatted(
                count(outcome, Action.CREATE),
                count(outcome, Action.UPDATE),
                count(outcome, Action.DELETE),
                outcome.unchanged()));
        if (outcome.unlisted() > 0) {
            out.line(outcome.unlisted() + " not in the file, and kept. --prune --dry-run shows them.");
        }
    }

    private static String values(Action action, FieldChange field) {
        String after = Objects.requireNonNullElse(field.after(), "(none)");
        if (action == Action.CREATE) {
            return after;
        }
        return after.equals(field.before())
                ? after + " changes"
                : Objects.requireNonNullElse(field.before(), "(none)") + " -> " + after;
    }

    private static long count(OutcomeJson outcome, Action action) {
        return outcome.changes().stream()
                .filter(step -> step.action() == action)
                .count();
    }
}
