package io.esclusa.app.http;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.LogicalType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Reads requests strictly: nothing is guessed or dropped, and a refusal names the field. */
public final class Json {
    /** Jackson keeps thousands of the names that it has read. The longest real one, a property's, has 256. */
    private static final int MAX_NAME_BYTES = 512;

    /** Each token becomes objects many times its size. A batch of 16 messages with 50 properties each has 6,000. */
    private static final int MAX_TOKENS = 20_000;

    private static final ObjectMapper STRICT = JsonMapper.builder(parsersOf(MAX_TOKENS))
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .addModule(WholeNumbers.module())
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .build();

    /** Jackson misses a required field before it looks at the unknown ones, of which one may be its misspelling. */
    private static final ObjectMapper NOTHING_REQUIRED = STRICT.copy()
            .setAnnotationIntrospector(new JacksonAnnotationIntrospector() {
                @Override
                public JsonSetter.Value findSetterInfo(Annotated field) {
                    return JsonSetter.Value.empty();
                }
            });

    /** A tree is the operator's manifest, which only its size limits. */
    private static final ObjectReader TREES = STRICT.readerFor(JsonNode.class).with(parsersOf(Long.MAX_VALUE));

    private Json() {}

    private static JsonFactory parsersOf(long maxTokens) {
        return JsonFactory.builder()
                // The native executable never frees an interned string.
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNameLength(MAX_NAME_BYTES)
                        .maxTokenCount(maxTokens)
                        .build())
                .build();
    }

    public static <T> T read(byte[] json, Class<T> type) {
        return read(json, readerFor(type));
    }

    public static ObjectReader readerFor(java.lang.reflect.Type type) {
        return type.equals(JsonNode.class) ? TREES : STRICT.readerFor(STRICT.constructType(type));
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // As Jackson's own readers are declared.
    public static <T> T read(byte[] json, ObjectReader reader) {
        try {
            T value = reader.readValue(json);
            if (value == null) {
                throw JsonFaults.notAnObject();
            }
            return value;
        } catch (InvalidNullException missing) {
            throw JsonFaults.explain(unknownFieldIn(json, reader).orElse(missing));
        } catch (IOException malformed) {
            throw JsonFaults.explain(malformed);
        }
    }

    private static Optional<IOException> unknownFieldIn(byte[] json, ObjectReader reader) {
        try {
            NOTHING_REQUIRED.readValue(json, reader.getValueType());
            return Optional.empty();
        } catch (IOException fault) {
            return Optional.of(fault).filter(UnrecognizedPropertyException.class::isInstance);
        }
    }

    static String write(Object value) {
        return write(STRICT, value);
    }

    /** For a value that is known to be writable. */
    public static String write(ObjectMapper mapper, Object value) {
        try {
            return mapper.writeValueAsString(value);
        } catch (JsonProcessingException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
