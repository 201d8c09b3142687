package io.esclusa.app.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esclusa.app.http.Garbling;
import io.esclusa.app.http.Query;
import io.esclusa.error.ApiException;
import io.vertx.core.MultiMap;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventTest {
    private static final String HEAD = "{'specversion':'1.0','id':'1','source':'s','type':'t'";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "subject | Euro%20%E2%82%AC%20%F0%9F%98%80 | Euro € 😀",
                "subject | a+b%2520                        | a+b%20",
                "subject | 100% sure                       | 100% sure",
                "subject | %C0%A0                          | %C0%A0",
                "source  | /a%2520b                        | /a%20b",
                "source  | /a%2Fb%20c                      | /a%2Fb%20c"
            })
    void aHeaderIsDecodedOnceIfItCanHaveBeenEncoded(String name, String header, String value) {
        assertThat(HeaderValues.decode(name, header)).isEqualTo(value);
        assertThat(HeaderValues.decode(name, HeaderValues.encode(value))).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "application/json             | [1.10, 1e400] | 'data':[1.10, 1e400]}",
                "Application/Vnd.A+JSON; v=1  | 7             | 'data':7}",
                "application/json             | 1,'id':'2'    | 'data_base64':'MSwiaWQiOiIyIg=='}",
                "application/json;charset=utf8| \uFEFF[1]    | 'data':[1]}",
                "application/json             | 1 2           | 'data_base64':'MSAy'}",
                "application/json             | 'a            | 'data_base64':'ImE='}",
                "application/json             | null          | 'data_base64':'bnVsbA=='}",
                "application/xml              | <a/>          | 'data':'<a/>'}",
                "text/csv; charset='UTF-8'    | a             | 'data':'a'}",
                "text/csv; charset=UTF-16     | ab            | 'data_base64':'YWI='}"
            })
    void dataIsWrittenAsWhatItIsAndOtherwiseAsBytes(String type, String data, String ending) {
        MultiMap headers = MultiMap.caseInsensitiveMultiMap()
                .add("CE-SpecVersion", "1.0")
                .add("Ce-Id", "1")
                .add("ce-source", "s")
                .add("ce-type", "t")
                .add("content-type", json(type));
        assertThat(Event.read(headers, json(data).getBytes(UTF_8)).json()).endsWith(json(ending));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'a': [1.10, '}é']}", "'te\\'xt'", "-1.50", "true"})
    void theDataOfAStructuredEventIsTakenAsWrittenWhereverItStands(String data) {
        String padding = ",'padding':'" + "é".repeat(40_000) + "'";
        for (String event : List.of(
                HEAD + ",'data':" + data + "}",
                "\uFEFF" + HEAD + ",\r\n'data' : " + data + " ,'subject':null}",
                HEAD + padding + ",'data':" + data + "}")) {
            assertThat(structured(event).data()).asString(UTF_8).isEqualTo(json(data));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                ",'id':'2'}                     | id is given twice",
                ",'time':'yesterday'}           | RFC 3339",
                ",'dataschema':'a b'}           | URI",
                ",'subject':1}                  | subject must be a string",
                ",'nested':{}}                  | nested must be a string, a number",
                ",'Upper':'x'}                  | lower-case",
                ",'data_base64':'!'}            | Base64",
                ",'data':1,'data_base64':'AA'}  | not both",
                ",'data':[}                     | not valid JSON",
                "} {}                           | one JSON object"
            })
    void aMalformedEventIsRefusedWithTheCause(String tail, String words) {
        assertThatThrownBy(() -> structured(HEAD + tail))
                .isInstanceOf(ApiException.class)
                .hasMessageContaining(words);
    }

    @Test
    void noEventCrashesTheDecoding() {
        MultiMap structured = MultiMap.caseInsensitiveMultiMap().add("Content-Type", Event.JSON_FORMAT);
        for (String data : List.of("'data':{'a':[1.5,'é']}", "'data_base64':'AAE='")) {
            Garbling.neverCrashes(
                    json(HEAD + ",'time':'2030-01-31T12:00:00Z','dataschema':'urn:a','n':1," + data + "}"),
                    body -> use(Event.read(structured, body)));
        }
        Garbling.textNeverCrashes(
                "specversion=1.0&id=a%20b&source=/a%2520&type=t&time=2030-01-31T12:00:00Z",
                text -> {
                    MultiMap headers = MultiMap.caseInsensitiveMultiMap().add("Content-Type", "application/json");
                    // The server lets no control character through in a header.
                    Query.parse(text.replaceAll("\\p{Cntrl}", ""))
                            .items()
                            .forEach(item -> headers.add(
                                    "ce-" + item.name().replaceAll("\\W", "-"),
                                    item.rawValue().strip()));
                    use(Event.read(headers, text.getBytes(UTF_8)));
                });
    }

    private static void use(Event event) {
        QueuedEvents.draftOf(event);
        assertThat(event.replier("t", "s").apply("{}").status()).isEqualTo(200);
    }

    @Test
    void anIdIsBounded() {
        assertThat(structured(HEAD.replace("'1'", "'" + "i".repeat(2048) + "'") + "}")
                        .attributes()
                        .id())
                .hasSize(2048);
        assertThatThrownBy(() -> structured(HEAD.replace("'1'", "'" + "i".repeat(2049) + "'") + "}"))
                .hasMessageContaining("2048");
    }

    private static Event structured(String text) {
        MultiMap headers = MultiMap.caseInsensitiveMultiMap().add("Content-Type", Event.JSON_FORMAT);
        return Event.read(headers, json(text).getBytes(UTF_8));
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
