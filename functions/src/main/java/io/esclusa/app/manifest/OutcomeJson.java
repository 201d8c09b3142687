package io.esclusa.app.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import io.esclusa.manifest.Outcome;
import io.esclusa.manifest.Step;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What applying a manifest did, or in a dry run would do. */
@RegisterForReflection(registerFullHierarchy = true)
public record OutcomeJson(
        boolean dryRun,
        List<StepJson> changes,
        int unchanged,

        @Schema(description = "How many things prune would delete, if it was not asked for")
        int unlisted) {

    public enum Action {
        CREATE,
        UPDATE,
        DELETE
    }

    public record StepJson(
            Action action,
            String kind,
            String name,
            List<FieldChange> fields,
            @Nullable String loses) {}

    public record FieldChange(
            String field, @Nullable String before, @Nullable String after) {}

    static OutcomeJson of(Outcome outcome, boolean dryRun) {
        List<StepJson> changes =
                outcome.steps().stream().map(OutcomeJson::stepOf).toList();
        return new OutcomeJson(dryRun, changes, outcome.unchanged(), outcome.unlisted());
    }

    private static StepJson stepOf(Step<?> step) {
        Form<?, ?> form = Forms.of(step.kind());
        Object before = step.before();
        Object after = step.after();
        Map<String, String> old = new LinkedHashMap<>();
        Map<String, String> fresh = new LinkedHashMap<>();
        if (after != null && before != null) {
            flatten("", form.encode(before), old);
            flatten("", form.encode(after), fresh);
        } else if (after != null) {
            flatten("", form.encodeBriefly(after), fresh);
        }
        List<FieldChange> fields = Stream.concat(fresh.keySet().stream(), old.keySet().stream())
                .distinct()
                .filter(field ->
                        field.equals(step.changedSecret()) || !Objects.equals(old.get(field), fresh.get(field)))
                .map(field -> new FieldChange(field, old.get(field), fresh.get(field)))
                .toList();
        Action action = before == null ? Action.CREATE : after == null ? Action.DELETE : Action.UPDATE;
        String loses = step.loses().isEmpty() ? null : step.loses();
        return new StepJson(action, step.kind().label(), step.address().path(), fields, loses);
    }

    private static void flatten(String prefix, JsonNode object, Map<String, String> into) {
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            JsonNode value = field.getValue();
            if (value.isObject()) {
                flatten(prefix + field.getKey() + ".", value, into);
            } else {
                into.put(
                        prefix + field.getKey(),
                        value.isNumber() ? Numbers.plain(value.decimalValue()) : value.asText());
            }
        }
    }
}
