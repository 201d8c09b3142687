package io.esclusa.blackbox.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.WithQueue;
import io.vertx.core.buffer.Buffer;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However an ordinary program or editor writes a request, the message is the same. */
class OrdinaryInputIT extends WithQueue {
    private static final String BODY = "Añejo,\r\n2 bottles";
    private static final String JSON =
            "{\n\t'queue': 'orders',\n\t'body': 'Añejo,\\r\\n2 bottles',\n\t'priority': 3.0\n}\n";
    private static final String EVENT =
            "{'specversion': '1.0', 'id': '1', 'source': 's', 'type': 'esclusa.send', 'data': " + JSON + "}";
    private static final String XML =
            "<?xml version='1.0'?>\n<Message>\n\t<MessageBody>Añejo,&#13;&#10;2 bottles</MessageBody>\n\t<Priority> 3 </Priority>\n</Message>\n";

    @ParameterizedTest
    @ValueSource(strings = {"", ";charset=UTF-8", " ; Charset=\"utf-8\"", "; charset=ISO-8859-1", "; charset=unknown"})
    void aByteOrderMarkLineEndsWhiteSpaceAndACharsetChangeNothing(String parameter) {
        for (String start : List.of("", "\uFEFF", "\n  ")) {
            for (String lineEnd : List.of("\n", "\r\n")) {
                UnaryOperator<String> written =
                        text -> (start + text).replace('\'', '"').replace("\n", lineEnd);
                List<Request> requests = List.of(
                        functions
                                .request("send", written.apply(JSON))
                                .with("Content-Type", "application/json" + parameter),
                        functions
                                .request("", written.apply(EVENT))
                                .with("Content-Type", "application/cloudevents+json" + parameter),
                        mns.signed(Request.of("POST", MESSAGES_PATH, written.apply(XML))
                                .with("Content-Type", "text/xml" + parameter)));

                requests.forEach(
                        request -> assertThat(a.endpoint().send(request).status())
                                .as("%s", request)
                                .isIn(200, 201));

                assertThat(functions.batchReceive(QUEUE, 16))
                        .extracting(message -> message.priority() + " " + message.body())
                        .containsExactlyElementsOf(Collections.nCopies(requests.size(), "3 " + BODY));
            }
        }
    }

    @Test
    void jsonInAnotherEncodingIsRefusedAndNotMisread() {
        Request send = functions.request("send", "").with("Content-Type", "application/json; charset=ISO-8859-1");

        a.endpoint()
                .send(new Request("POST", send.target(), send.headers(), Buffer.buffer(Json.of(JSON), "ISO-8859-1")))
                .expectError(400, "InvalidArgument", "UTF-8", "line 3");
    }
}
