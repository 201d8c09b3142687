package io.esclusa.app.cli;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esclusa.app.manifest.MistakeJson;
import io.esclusa.manifest.Secret;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Replaces each {@code {env: NAME}} with that variable. Only fields that the server never shows may have one. */
final class References {
    /** By where they are, since a queue may be named like any field. */
    private static final Pattern MAY_REFER = Pattern.compile("/alertRules/[^/]*/webhook|/accounts/[^/]*/"
            + "(keys/[^/]*/accessKeySecret|triggers/[^/]*/url|topics/[^/]*/subscriptions/[^/]*/endpoint)");

    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]\\w*");

    private final Map<String, String> environment;
    private final List<MistakeJson> mistakes = new ArrayList<>();

    private References(Map<String, String> environment) {
        this.environment = environment;
    }

    static JsonNode resolve(Document document, Map<String, String> environment) {
        References references = new References(environment);
        JsonNode tree = document.tree().deepCopy();
        references.resolveIn(tree, JsonPointer.empty());
        if (!references.mistakes.isEmpty()) {
            throw document.failure(references.mistakes, "Nothing was changed.");
        }
        return tree;
    }

    private void resolveIn(JsonNode node, JsonPointer at) {
        if (!(node instanceof ObjectNode object)) {
            return;
        }
        for (Map.Entry<String, JsonNode> field : List.copyOf(object.properties())) {
            JsonPointer inner = at.appendProperty(field.getKey());
            JsonNode value = field.getValue();
            if (!MAY_REFER.matcher(inner.toString()).matches()) {
                resolveIn(value, inner);
            } else if (value.isObject()) {
                lookUp(value, inner).ifPresent(secret -> object.put(field.getKey(), secret));
            } else if (field.getKey().equals("accessKeySecret")
                    && !value.asText().equals(Secret.HIDDEN)) {
                mistake(inner, "A secret does not belong in the file. Write accessKeySecret: {env: NAME}.");
            }
        }
    }

    /** Space around the value is dropped, as it is when a client reads the same secret. */
    private Optional<String> lookUp(JsonNode reference, JsonPointer at) {
        String variable = reference.path("env").asText();
        if (reference.size() != 1 || !VARIABLE.matcher(variable).matches()) {
            mistake(at, "A reference is {env: NAME}, with the name of an environment variable.");
            return Optional.empty();
        }
        String value = environment.getOrDefault(variable, "").strip();
        if (value.isEmpty()) {
            mistake(at, "The environment variable " + variable + " is not set.");
        }
        return Optional.of(value);
    }

    private void mistake(JsonPointer at, String message) {
        mistakes.add(new MistakeJson(at.toString(), message));
    }
}
