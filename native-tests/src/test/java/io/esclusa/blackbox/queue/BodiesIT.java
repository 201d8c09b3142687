package io.esclusa.blackbox.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Json;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Xml;
import io.esclusa.blackbox.harness.WithQueue;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BodiesIT extends WithQueue {
    static Stream<Named<String>> bodies() {
        return Stream.of(
                Named.of("accents, composed and not", "añejo, cafe\u0301, 队列"),
                Named.of("emoji", "🚢👩‍👩‍👧"),
                Named.of("line ends", "one\r\ntwo\rthree\n\tfour\u0085\u2028\r\n"),
                Named.of("spaces at both ends", "   padded  "),
                Named.of("nothing but white space", " \n "),
                Named.of("markup", "]]> <![CDATA[ <a b=\"c\"> &amp; &#13; '"),
                Named.of("JSON", "{\"path\":\"C:\\\\new\",\"n\":1.10}"),
                Named.of("Base64", "aGVsbG8+Pw=="),
                Named.of("a byte order mark", "\uFEFFmarked"),
                Named.of("64 KB of letters", "x".repeat(65_536)),
                Named.of("64 KB of emoji", "🚢".repeat(16_384)),
                Named.of("64 KB that all need escaping", "&\r".repeat(32_768)));
    }

    @ParameterizedTest
    @MethodSource("bodies")
    void aBodyComesBackByteForByteThroughEitherInterfaceAndAcrossThem(String body) throws GeneralSecurityException {
        String md5 = HexFormat.of()
                .withUpperCase()
                .formatHex(MessageDigest.getInstance("MD5").digest(body.getBytes(UTF_8)));

        for (Runnable send : List.<Runnable>of(() -> mns.send(QUEUE, body), () -> functions.send(QUEUE, body))) {
            send.run();
            Xml received = b.mns(account).take(QUEUE);
            assertThat(received.text("MessageBody")).isEqualTo(body);
            assertThat(received.text("MessageBodyMD5")).isEqualTo(md5);

            send.run();
            assertThat(b.functions(account).take(QUEUE).body()).isEqualTo(body);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\u0000", "\\u001b", "\\ud83d", "\\uffff"})
    void aCharacterThatXmlCannotCarryIsRefusedBeforeItCanFailAReceiver(String escape) {
        functions
                .call("send", Json.of("{'queue':'orders','body':'a%sb'}", escape))
                .expectError(400, "InvalidArgument", "body");

        assertThat(mns.counts(QUEUE)).isEqualTo(MnsClient.Counts.NONE);
    }
}
