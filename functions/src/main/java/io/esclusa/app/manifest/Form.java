package io.esclusa.app.manifest;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esclusa.app.http.Json;
import io.esclusa.manifest.Kind;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How one kind of thing is written in a manifest.
 *
 * @param field of its owner, under which the things of this kind stand
 * @param decoder takes a thing's name, and its fields
 * @param defaults if given, the fields that are the same as in this are not worth showing
 * @param parts the forms of what it owns
 */
record Form<V, J>(
        Kind<V> kind,
        String field,
        Class<J> json,
        BiFunction<String, J, V> decoder,
        Function<V, J> encoder,
        @Nullable V defaults,
        List<Form<?, ?>> parts) {
    static final ObjectMapper MAPPER = new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

    static <V, J> Form<V, J> of(
            Kind<V> kind, String field, Class<J> json, BiFunction<String, J, V> decoder, Function<V, J> encoder) {
        return new Form<>(kind, field, json, decoder, encoder, null, List.of());
    }

    /** Reads an object as strictly as any request, but for the fields that hold these parts. */
    static <J> J bind(JsonNode node, Class<J> json, List<Form<?, ?>> parts) {
        ObjectNode own = MAPPER.createObjectNode();
        node.properties().forEach(property -> own.set(property.getKey(), property.getValue()));
        parts.forEach(part -> own.remove(part.field()));
        try {
            return Json.read(MAPPER.writeValueAsBytes(own), json);
        } catch (JsonProcessingException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    Form<V, J> withDefaults(V usual) {
        return new Form<>(kind, field, json, decoder, encoder, usual, parts);
    }

    Form<V, J> owning(List<Form<?, ?>> owned) {
        return new Form<>(kind, field, json, decoder, encoder, defaults, owned);
    }

    /** Whether the field holds the one thing itself, and not things by name. */
    boolean isSingle() {
        return kind.equals(Kind.QUOTA);
    }

    V decode(String name, JsonNode node) {
        return decoder.apply(name, bind(node, json, parts));
    }

    ObjectNode encode(Object value) {
        ObjectNode fields = MAPPER.valueToTree(encoder.apply(kind.type().cast(value)));
        fields.remove("name");
        return fields;
    }

    ObjectNode encodeBriefly(Object value) {
        ObjectNode fields = encode(value);
        if (defaults != null) {
            encode(defaults).properties().stream()
                    .filter(usual -> usual.getValue().equals(fields.get(usual.getKey())))
                    .forEach(usual -> fields.remove(usual.getKey()));
        }
        return fields;
    }
}
