package io.esclusa.app.cli;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.esclusa.app.http.JsonFaults;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Reads JSON as people write it by hand, with comments and trailing commas. */
final class JsonFile {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private JsonFile() {}

    static Document parse(String name, byte[] content) {
        try (JsonParser parser = MAPPER.createParser(content)) {
            JsonNode tree = MAPPER.readTree(content);
            Map<String, Integer> lines = new HashMap<>();
            while (parser.nextToken() != null) {
                if (parser.hasToken(JsonToken.FIELD_NAME)) {
                    lines.put(
                            parser.getParsingContext().pathAsPointer().toString(),
                            parser.currentTokenLocation().getLineNr());
                }
            }
            return new Document(name, tree, lines);
        } catch (JsonProcessingException syntax) {
            String cause = JsonFaults.causeOf(syntax);
            int line = syntax.getLocation() == null ? 1 : syntax.getLocation().getLineNr();
            throw new Failure(Exit.MISTAKE, Document.mistake(name, line, "This is not valid JSON: " + cause + "."));
        } catch (IOException notText) {
            throw new Failure(Exit.MISTAKE, name + ": The file is not text in UTF-8.");
        }
    }
}
