package io.esclusa.app.manifest;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A mistake in a manifest. The path is a JSON Pointer to the field at fault, or else to the thing. */
@RegisterForReflection
public record MistakeJson(String path, String message) {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\w-]+");
    /** A refusal opens with the field at fault. Later words may be anything, such as a list of the fields. */
    private static final int OPENING_WORDS = 4;

    /** The answer to a manifest that has mistakes: an error like any other, with the first of them. */
    @RegisterForReflection
    public record Report(String code, String message, String requestId, List<MistakeJson> mistakes) {}

    static MistakeJson in(JsonNode document, JsonPointer thing, String subject, String message) {
        JsonPointer at = thing;
        for (String word :
                BETWEEN_WORDS.splitAsStream(message).limit(OPENING_WORDS).toList()) {
            at = find(document.at(at), word, 1).map(at::append).orElse(at);
        }
        return new MistakeJson(at.toString(), subject + message);
    }

    /** Looks among the node's fields, and then {@code depth} levels below them. Refusals vary the letter case. */
    private static Optional<JsonPointer> find(JsonNode node, String word, int depth) {
        Optional<JsonPointer> own = node.properties().stream()
                .map(Map.Entry::getKey)
                .filter(word::equalsIgnoreCase)
                .findFirst()
                .map(JsonPointer.empty()::appendProperty);
        if (own.isPresent() || depth == 0) {
            return own;
        }
        return node.properties().stream()
                .flatMap(field -> find(field.getValue(), word, depth - 1)
                        .map(JsonPointer.empty().appendProperty(field.getKey())::append)
                        .stream())
                .findFirst();
    }
}
