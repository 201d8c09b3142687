package io.esclusa.message;

import static io.esclusa.error.ErrorCode.INVALID_ARGUMENT;
import static io.esclusa.rig.Futures.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.rig.TestQueue;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutgoingTest {

    @Test
    void theSizeLimitCountsBytes() {
        assertThat(Outgoing.of(Draft.of("é".repeat(32_768))).bodyBytes()).isEqualTo(65_536);
        assertThat(refused(INVALID_ARGUMENT, () -> Outgoing.of(Draft.of("é".repeat(32_768) + "x"))))
                .hasMessageContainingAll("MessageBody", "between 1 and 65536", "65537");
        refused(INVALID_ARGUMENT, () -> Outgoing.of(Draft.of("")));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 0x1B, 0xD83D, 0xDE80, 0xFFFE})
    void aCharacterThatXmlCannotCarryIsRefusedByItsCode(int character) {
        assertThat(refused(INVALID_ARGUMENT, () -> Outgoing.of(Draft.of("a" + (char) character + "b"))))
                .hasMessageContaining("U+%04X at index 1".formatted(character));
    }

    @Test
    void aPriorityOfZeroIsTheDefault() {
        assertThat(Outgoing.of(TestQueue.draft("m", 0, 0)).priority()).isEqualTo(8);
    }

    @ParameterizedTest
    @CsvSource({
        "a.b-c_1, x, STRING, true", ".a, x, STRING, false", "a., x, STRING, false", "a b, x, STRING, false",
        "n, -1.5e3, NUMBER, true", "n, .5, NUMBER, true", "n, NaN, NUMBER, false", "n, 1_000, NUMBER, false",
        "b, True, BOOLEAN, true", "b, yes, BOOLEAN, false", "d, AAEC, BINARY, true", "d, a*b, BINARY, false"
    })
    void aPropertyMustBeOneThatTheSdksCanRead(String name, String value, Property.Type type, boolean valid) {
        Draft draft = new Draft("m", null, null, List.of(new Property(name, value, type)), List.of(), null);

        if (valid) {
            assertThat(Content.read(ByteBuffer.wrap(Outgoing.of(draft).content().getBytes()))
                            .userProperties())
                    .isEqualTo(draft.userProperties());
        } else {
            refused(INVALID_ARGUMENT, () -> Outgoing.of(draft));
        }
    }

    @Test
    void anUnknownSystemPropertyIsRefused() {
        Draft draft =
                new Draft("m", null, null, List.of(), List.of(new Property("mine", "x", Property.Type.STRING)), null);

        assertThat(refused(INVALID_ARGUMENT, () -> Outgoing.of(draft))).hasMessageContaining("traceparent");
    }
}
