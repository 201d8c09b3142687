package io.esclusa.app.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes the JSON format of events. JSON data is copied as text, so that no number or order in it changes. */
final class EventJson {
    /** The names in an event are its sender's, so Jackson must not keep them. */
    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private EventJson() {}

    static String write(Attributes attributes, byte[] data) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            json.writeStartObject();
            for (Map.Entry<String, String> attribute : attributes.values().entrySet()) {
                json.writeStringField(attribute.getKey(), attribute.getValue());
            }
            if (data.length > 0) {
                writeData(json, attributes.values().get(Attributes.CONTENT_TYPE), data);
            }
            json.writeEndObject();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    /** Nothing, unless the bytes are valid UTF-8. */
    static Optional<String> text(byte[] bytes) {
        try {
            return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException notText) {
            return Optional.empty();
        }
    }

    /** The same, for JSON, of which a byte order mark is no part. */
    static Optional<String> jsonText(byte[] bytes) {
        return text(bytes).map(text -> text.startsWith("\uFEFF") ? text.substring(1) : text);
    }

    /** Whatever is not what its type claims is kept as bytes. */
    private static void writeData(JsonGenerator json, @Nullable String type, byte[] data) throws IOException {
        boolean isJson = MediaTypes.isJson(type);
        Optional<String> text = isJson ? jsonText(data) : MediaTypes.isUtf8Text(type) ? text(data) : Optional.empty();
        if (text.isPresent() && !isJson) {
            json.writeStringField("data", text.get());
        } else if (text.isPresent() && isOneValue(text.get())) {
            json.writeFieldName("data");
            json.writeRawValue(text.get());
        } else {
            json.writeStringField("data_base64", Base64.getEncoder().encodeToString(data));
        }
    }

    /** A null does not count: readers take it for no data at all. */
    private static boolean isOneValue(String text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            JsonToken first = parser.nextToken();
            parser.skipChildren();
            return first != null && first != JsonToken.VALUE_NULL && parser.nextToken() == null;
        } catch (IOException malformed) {
            return false;
        }
    }
}
