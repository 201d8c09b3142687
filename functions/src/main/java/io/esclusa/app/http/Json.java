package io.esclusa.app.http;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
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
    private static final ObjectMapper STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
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

    private Json() {}

    public static <T> T read(byte[] json, Class<T> type) {
        return read(json, readerFor(type));
    }

    public static ObjectReader readerFor(java.lang.reflect.Type type) {
        return STRICT.readerFor(STRICT.constructType(type));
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
