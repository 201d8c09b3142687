package io.esclusa.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esclusa.app.http.Garbling;
import io.esclusa.error.ApiException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentTest {

    @Test
    void yamlAndJsonGiveTheSameTreeAndKnowTheirLines() {
        Document yaml = parse("a.yaml", "# shop\nqueues:\n  123: {delay: 060}\n  no:\n    log: yes\n    share: 0.5\n");
        Document json = parse(
                "a.JSON",
                "{\"queues\": { // shop\n\n\t\"123\": {\"delay\": 60},\n\"no\": {\"log\": true,\n\"share\": 0.5,}}}");

        assertThat(yaml.tree().toString()).isEqualTo(json.tree().toString());
        assertThat(List.of(yaml.lineOf("/queues/no/share"), json.lineOf("/queues/no/share")))
                .containsExactly(6, 5);
        assertThat(yaml.lineOf("/queues/123/absent")).isEqualTo(3);
    }

    @Test
    void anchorsAndMergesAreExpanded() {
        Document document = parse("a.yml", "a: &slow {x: 1, y: 2}\nb: *slow\nc:\n  <<: *slow\n  y: 3\n");

        assertThat(document.tree().toString().replace("\"", "")).isEqualTo("{a:{x:1,y:2},b:{x:1,y:2},c:{y:3,x:1}}");
        assertThat(document.lineOf("/c/y")).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aFileFromWindowsIsRead(String charset) {
        byte[] content = "\uFEFFa: 1\r\nb: é\r\n".getBytes(Charset.forName(charset));

        assertThat(Document.parse("a.yaml", content).tree().path("b").asText()).isEqualTo("é");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.yaml | a: 1¶a: 2             | a.yaml:2: a is given twice
            a.yaml | a: 1¶b: s3cret: x     | a.yaml:2: This is not valid YAML
            a.yaml | a: 1¶---¶b: 2         | a.yaml:2: This is not valid YAML
            a.yaml | a: 1¶b: !env s3cret   | a.yaml:2: A manifest has no tags
            a.yaml | a: 1¶b: &b {c: *b}    | a.yaml:2: This is nested too deeply
            a.json | {"a": 1,¶"a": 2}      | a.json:2: This is not valid JSON: Duplicate
            a.json | {"a": 1,¶"b": s3cret} | a.json:2: This is not valid JSON
            """)
    void aMistakeIsReportedWithItsLineAndNotQuoted(String name, String text, String message) {
        assertThatThrownBy(() -> parse(name, text.replace('¶', '\n')))
                .hasMessageStartingWith(message)
                .hasMessageNotContaining("s3cret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.yaml", "a.json"})
    void noFileCrashesTheReader(String name) {
        String yaml = "a: &x {b: [1, 2.5e3, yes, 'é']}\nc:\n  <<: *x\n  d: \"\\u00e9\\U0001F600\"\n  e: |\n    text\n";
        Garbling.neverCrashes(
                name.endsWith("yaml") ? yaml : "{\"a\": [1, 2.5e3, \"é\"], // note\n\"b\": {}}", content -> {
                    try {
                        Document.parse(name, content);
                    } catch (Failure mistake) {
                        throw ApiException.invalid(mistake.getMessage());
                    }
                });
    }

    @Test
    void anotherEncodingIsRefused() {
        assertThatThrownBy(() -> Document.parse("a.yaml", "a: café\n".getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContaining("not in UTF-8");
    }

    @Test
    void whatIsExportedReadsBackTheSame() {
        ObjectNode manifest =
                Wire.object().put("whole", 5).put("part", 0.000_001).put("truth", false);
        for (String text : List.of(
                "123", "no", "1e3", "~", "<<", "*", "a: b", " x", "#", "é\u009b\u001b[2J\n😀", "", "2027-01-02")) {
            manifest.putObject("a" + text).put(text.isEmpty() ? "empty" : text, text);
        }
        String yaml = YamlText.of(manifest);

        assertThat(yaml).matches("[\\n -~]*");
        assertThat(parse("a.yaml", yaml).tree().toString()).isEqualTo(manifest.toString());
    }

    @Test
    void secretsComeFromTheEnvironmentAndNeverFromTheFile() {
        String keys = "accounts:\n  shop:\n    keys:\n      a:\n        accessKeySecret: ";
        JsonNode resolved = References.resolve(parse("a.yaml", keys + "{env: A}"), Map.of("A", "s3cret\n"));

        assertThat(resolved.at("/accounts/shop/keys/a/accessKeySecret").asText())
                .isEqualTo("s3cret");
        assertThatThrownBy(() -> References.resolve(parse("a.yaml", keys + "{env: A}"), Map.of()))
                .hasMessageStartingWith("a.yaml:5: The environment variable A is not set.");
        assertThatThrownBy(() -> References.resolve(parse("a.yaml", keys + "s3cret"), Map.of()))
                .hasMessageStartingWith("a.yaml:5: A secret does not belong in the file.")
                .hasMessageNotContaining("s3cret");
    }

    private static Document parse(String name, String text) {
        return Document.parse(name, text.getBytes(UTF_8));
    }
}
