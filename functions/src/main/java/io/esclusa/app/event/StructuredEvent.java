package io.esclusa.app.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.esclusa.app.http.JsonFaults;
import io.esclusa.app.http.Reply;
import io.esclusa.error.ApiException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An event that came in the JSON format. Its text is kept as it is. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record StructuredEvent(Attributes attributes, byte[] data, String json) implements Event {

    /** As many as an event in headers can have. */
    private static final int MAX_ATTRIBUTES = 200;

    static StructuredEvent read(byte[] body) {
        String json = EventJson.jsonText(body)
                .orElseThrow(() -> ApiException.invalid("A structured event is JSON in UTF-8."));
        try (JsonParser parser = EventJson.FACTORY.createParser(json)) {
            return read(parser, json);
        } catch (IOException malformed) {
            throw JsonFaults.explain(malformed);
        }
    }

    static Reply reply(Attributes attributes, String jsonData) {
        String json = EventJson.write(attributes, jsonData.getBytes(UTF_8));
        return new Reply(200, json, attributes.id(), Map.of("Content-Type", JSON_FORMAT));
    }

    private static StructuredEvent read(JsonParser parser, String json) throws IOException {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            throw JsonFaults.notAnObject();
        }
        Map<String, String> values = new LinkedHashMap<>();
        Set<String> seen = new HashSet<>();
        List<byte[]> data = new ArrayList<>(1);
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (!seen.add(name)) {
                throw Attributes.fault(name, "is given twice");
            }
            if (seen.size() > MAX_ATTRIBUTES) {
                throw ApiException.invalid("An event has at most " + MAX_ATTRIBUTES + " attributes.");
            }
            if (parser.nextToken() != JsonToken.VALUE_NULL) {
                switch (name) {
                    case "data" -> data.add(valueAsWritten(parser, json).getBytes(UTF_8));
                    case "data_base64" -> data.add(decoded(parser));
                    default -> values.put(name, attribute(parser, name));
                }
            }
        }
        if (parser.nextToken() != null) {
            throw JsonFaults.notAnObject();
        }
        if (data.size() > 1) {
            throw ApiException.invalid("An event has data or data_base64, but not both.");
        }
        return new StructuredEvent(new Attributes(values), data.isEmpty() ? new byte[0] : data.get(0), json);
    }

    private static String attribute(JsonParser parser, String name) throws IOException {
        JsonToken token = parser.currentToken();
        boolean extension = Attributes.isExtension(name);
        if (extension ? !token.isScalarValue() : token != JsonToken.VALUE_STRING) {
            throw Attributes.fault(name, extension ? "must be a string, a number or a boolean" : "must be a string");
        }
        return parser.getText();
    }

    private static String valueAsWritten(JsonParser parser, String json) throws IOException {
        int start = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren().finishToken();
        return json.substring(start, (int) parser.currentLocation().getCharOffset());
    }

    private static byte[] decoded(JsonParser parser) throws IOException {
        try {
            if (parser.currentToken() == JsonToken.VALUE_STRING) {
                return Base64.getDecoder().decode(parser.getText());
            }
        } catch (IllegalArgumentException malformed) {
            // Refused below, like a value that is no string.
        }
        throw ApiException.invalid("The event's data_base64 must be a string in Base64.");
    }
}
