package io.esclusa.app.fn;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import io.esclusa.error.ApiException;
import io.esclusa.message.Property;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Properties as a JSON object. Strings, numbers and booleans stand for themselves, and bytes are
 * {@code {"base64": "..."}}. A number keeps its digits: it never passes through a double.
 */
@JsonDeserialize(using = PropertiesJson.Reader.class)
@JsonSerialize(using = PropertiesJson.Writer.class)
public record PropertiesJson(List<Property> entries) {
    private static final String BINARY_FIELD = "base64";
    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");

    /** Null, and so left out, if there are none. */
    static @Nullable PropertiesJson of(List<Property> properties) {
        return properties.isEmpty() ? null : new PropertiesJson(properties);
    }

    static List<Property> entriesOf(@Nullable PropertiesJson properties) {
        return properties == null ? List.of() : properties.entries();
    }

    /** Reads the object. */
    public static final class Reader extends JsonDeserializer<PropertiesJson> {
        @Override
        public PropertiesJson deserialize(JsonParser json, DeserializationContext context) throws IOException {
            if (!json.isExpectedStartObjectToken()) {
                return context.reportInputMismatch(PropertiesJson.class, "not an object");
            }
            List<Property> entries = new ArrayList<>();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                entries.add(property(name, json));
            }
            return new PropertiesJson(entries);
        }

        private static Property property(String name, JsonParser json) throws IOException {
            return switch (json.nextToken()) {
                case VALUE_STRING -> new Property(name, json.getText(), Property.Type.STRING);
                case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Property(name, json.getText(), Property.Type.NUMBER);
                case VALUE_TRUE, VALUE_FALSE -> new Property(name, json.getText(), Property.Type.BOOLEAN);
                case START_OBJECT -> binary(name, json);
                default -> throw unsupported(name);
            };
        }

        private static Property binary(String name, JsonParser json) throws IOException {
            String base64 = BINARY_FIELD.equals(json.nextFieldName()) ? json.nextTextValue() : null;
            if (base64 == null || json.nextToken() != JsonToken.END_OBJECT) {
                throw unsupported(name);
            }
            return new Property(name, base64, Property.Type.BINARY);
        }

        private static ApiException unsupported(String name) {
            return ApiException.invalid(
                    "properties.%.256s must be a string, a number, a boolean or {\"base64\": \"...\"}."
                            .formatted(name));
        }
    }

    /** Writes the object. */
    public static final class Writer extends JsonSerializer<PropertiesJson> {
        @Override
        public void serialize(PropertiesJson properties, JsonGenerator json, SerializerProvider provider)
                throws IOException {
            json.writeStartObject();
            for (Property property : properties.entries()) {
                json.writeFieldName(property.name());
                switch (property.type()) {
                    case STRING -> json.writeString(property.value());
                    case NUMBER -> writeNumber(property.value(), json);
                    case BOOLEAN -> json.writeBoolean(Boolean.parseBoolean(property.value()));
                    case BINARY -> {
                        json.writeStartObject();
                        json.writeStringField(BINARY_FIELD, property.value());
                        json.writeEndObject();
                    }
                }
            }
            json.writeEndObject();
        }

        /** An MNS client may have written it in a way that JSON lacks, such as +5, 007 or .5. */
        private static void writeNumber(String digits, JsonGenerator json) throws IOException {
            json.writeNumber(JSON_NUMBER.matcher(digits).matches() ? digits : new BigDecimal(digits).toString());
        }
    }
}
