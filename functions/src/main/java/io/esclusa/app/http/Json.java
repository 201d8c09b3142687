package io.esclusa.app.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.LogicalType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Reads requests strictly: nothing is guessed, converted or dropped, and a refusal names the field. */
public final class Json {
    private static final ObjectMapper STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .build();

    private Json() {}

    public static <T> T read(byte[] json, Class<T> type) {
        return read(new ByteArrayInputStream(json), readerFor(type));
    }

    public static ObjectReader readerFor(java.lang.reflect.Type type) {
        return STRICT.readerFor(STRICT.constructType(type));
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // As Jackson's own readers are declared.
    public static <T> T read(InputStream json, ObjectReader reader) {
        try {
            T value = reader.readValue(json);
            if (value == null) {
                throw JsonFaults.notAnObject();
            }
            return value;
        } catch (IOException malformed) {
            throw JsonFaults.explain(malformed);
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
