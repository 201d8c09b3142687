package io.esclusa.app.fn;

import static io.esclusa.app.http.Refused.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.esclusa.app.http.BasicKey;
import io.esclusa.app.http.Garbling;
import io.esclusa.app.http.Json;
import io.esclusa.command.BatchSendMessage;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Draft;
import io.esclusa.message.Property;
import io.esclusa.queue.QueueName;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionJsonTest {
    private static final String PROPERTIES =
            "{\"s\":\"7\",\"n\":1.50,\"big\":12345678901234567890123e-2,\"b\":true,\"x\":{\"base64\":\"AAE=\"}}";
    private static final String BATCH = """
            {"queue": "q", "messages": [{"body": "é\\n", "delaySeconds": 5, "priority": 3, "properties": %s,
            "systemProperties": {"baggage": "a=b"}}]}""".formatted(PROPERTIES);

    @Test
    void propertiesComeBackAsTheyWereWritten() throws IOException {
        PropertiesJson properties = read(PROPERTIES, PropertiesJson.class);

        assertThat(properties.entries())
                .map(property -> property.type().name())
                .containsExactly("STRING", "NUMBER", "NUMBER", "BOOLEAN", "BINARY");
        assertThat(new ObjectMapper().writeValueAsString(properties)).isEqualTo(PROPERTIES);
    }

    @ParameterizedTest
    @CsvSource({"NUMBER, +5, 5", "NUMBER, 007, 7", "NUMBER, -.5, -0.5", "NUMBER, 5., 5", "BOOLEAN, True, true"})
    void aValueFromAnMnsClientBecomesValidJson(Property.Type type, String value, String json) throws IOException {
        PropertiesJson properties = new PropertiesJson(List.of(new Property("p", value, type)));

        assertThat(new ObjectMapper().writeValueAsString(properties)).isEqualTo("{\"p\":" + json + "}");
    }

    @Test
    void aByteOrderMarkAndAnExplicitNullChangeNothing() {
        SendFunctions.Send request = read(
                "\uFEFF{\"queue\":\"q\",\"body\":\"hi\",\"priority\":null,\"properties\":null}\r\n",
                SendFunctions.Send.class);

        assertThat(request.draft()).isEqualTo(Draft.of("hi"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"3", "3.0", "3.000", "3e0", "0.3E1"})
    void aWholeNumberMayBeWrittenInAnyOfJsonsWays(String three) {
        assertThat(read("{\"queue\":\"q\",\"body\":\"\",\"priority\":" + three + "}", SendFunctions.Send.class)
                        .priority())
                .isEqualTo(3);
        assertThat(read("{\"applicationId\":" + three + "}", QuotaFunctions.Withdrawing.class)
                        .applicationId())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"id:secret\n", "id:secret\r\n"})
    void theLineEndThatEchoAddsIsNoPartOfTheSecret(String pair) {
        assertThat(BasicKey.parse("Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8))))
                .isEqualTo(new BasicKey("id", "secret"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"qeue":"q","messages":[]}                                        | Unknown field qeue. The fields here are [messages, queue]
            {"queue":"q","messages":[{"body":""},{"bdy":""}]}                 | Unknown field messages[1].bdy.
            {"queue":"q",}                                                    | column 14: Unexpected character } (is there a comma before it?)
            {"queue":"q" /* a */}                                             | Unexpected character / (is it a comment?)
            {"queue":'q'}                                                     | (strings take double quotes)
            {"queue":NaN}                                                     | Non-standard token 'NaN'
            {"queue":s3cret}                                                  | : Unrecognized token.
            {"queue":"q","messages":[{"body":"","priority":1e999999999}]}     | messages[0].priority is out of range.
            {"queue":"q","messages":[{"body":"","priority":1e-999999999}]}    | messages[0].priority must be a whole number.
            {"messages":[]}                                                   | queue is required.
            {"queue":null,"messages":[]}                                      | queue is required.
            {"queue":"q","messages":[{"body":""},{}]}                         | messages[1].body is required.
            {"queue":"q","messages":[null]}                                   | messages[0] is required.
            {"queue":"q","messages":[],"wait":1}                              | Unknown field wait. The fields here are [messages, queue]
            {"queue":"q","messages":[{"body":"","Priority":1}]}               | Unknown field messages[0].Priority.
            {"queue":7,"messages":[]}                                         | queue must be a string.
            {"queue":"q","messages":{}}                                       | messages must be an array.
            {"queue":"q","messages":["hi"]}                                   | messages[0] must be an object.
            {"queue":"q","messages":[{"body":{"a":1}}]}                       | messages[0].body must be a string.
            {"queue":"q","messages":[{"body":"","priority":1.5}]}             | messages[0].priority must be a whole number.
            {"queue":"q","messages":[{"body":"","priority":"1"}]}             | messages[0].priority must be a whole number.
            {"queue":"q","messages":[{"body":"","priority":""}]}              | messages[0].priority must be a whole number.
            {"queue":"q","messages":[{"body":"","priority":4294967297}]}      | messages[0].priority is out of range.
            {"queue":"q","messages":[{"body":"","properties":[]}]}            | messages[0].properties must be an object.
            {"queue":"q","messages":[{"body":"","properties":{"a":null}}]}    | properties.a must be a string, a number
            {"queue":"q","messages":[{"body":"","properties":{"a":{"b":1}}}]} | properties.a must be a string, a number
            {"queue":"q","queue":"r"}                                         | Duplicate field 'queue'
            {"queue":"q",                                                     | not valid JSON at line 1, column 14
            {"queue":"q","messages":[]} {}                                    | one JSON object
            []                                                                | one JSON object
            null                                                              | one JSON object
            """)
    void aRefusalNamesTheField(String json, String words) {
        assertRefused(ErrorCode.INVALID_ARGUMENT, words, () -> read(json, SendFunctions.BatchSend.class));
    }

    @Test
    void noBodyCrashesTheDecoding() {
        Garbling.neverCrashes(BATCH, json -> {
            SendFunctions.BatchSend request = Json.read(json, SendFunctions.BatchSend.class);
            new BatchSendMessage(
                    new QueueName(request.queue()),
                    request.messages().stream().map(SendFunctions.Entry::draft).toList());
        });
        Garbling.neverCrashes(
                "{\"queue\":\"q\",\"loggingEnabled\":true,\"dlqPolicy\":{\"deadLetterTargetQueue\":\"d\",\"maxReceiveCount\":3}}",
                json -> Json.read(json, QueueFunctions.Attributes.class).changes());
    }

    @Test
    void aSecretMayHoldAColonAndNoHeaderCrashesTheParser() {
        String header = "basic " + Base64.getEncoder().encodeToString("id:se:cret".getBytes(UTF_8));

        assertThat(BasicKey.parse(header)).isEqualTo(new BasicKey("id", "se:cret"));
        Garbling.textNeverCrashes(header, BasicKey::parse);
    }

    private static <T> T read(String json, Class<T> type) {
        return Json.read(json.getBytes(UTF_8), type);
    }
}
