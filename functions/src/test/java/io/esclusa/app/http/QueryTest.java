package io.esclusa.app.http;

import static io.esclusa.app.http.Refused.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.command.ReceiveMessages;
import io.esclusa.error.ErrorCode;
import io.esclusa.message.Batches;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {
    @ParameterizedTest
    @ValueSource(strings = {"waitseconds=7", "WaitSeconds=7", "x&waitSeconds=%37&"})
    void aNameMatchesInAnyLetterCase(String query) {
        assertThat(Query.parse(query).number("waitseconds", ReceiveMessages.WAIT_SECONDS))
                .isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"h=1-a+b/c=", "h=1-a%2Bb%2Fc%3D", "h=1-a+b%2fc="})
    void aPlusStaysAPlusAndOnlyTheFirstEqualsSignSplits(String query) {
        assertThat(Query.parse(query).text("h")).isEqualTo("1-a+b/c=");
    }

    @Test
    void whatIsLeftOutIsNullOrFalse() {
        assertThat(Query.parse(null).text("h")).isNull();
        assertThat(Query.parse("other=true").flag("peekonly")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"peekonly=1", "peekonly", "peekonly=true&PeekOnly=false", "peekonly=%zz", "peekonly=%"})
    void anAmbiguousPeekIsRefusedRatherThanTakenForAReceive(String query) {
        assertRefused(
                ErrorCode.INVALID_QUERY_STRING,
                "peekonly",
                () -> Query.parse(query).flag("peekonly"));
    }

    @Test
    void noQueryCrashesTheParser() {
        Garbling.textNeverCrashes(
                "peekonly=true&numOfMessages=16&h=a%2Bb",
                text -> {
                    Query query = Query.parse(text);
                    query.flag("peekonly");
                    query.number("numOfMessages", Batches.WANTED);
                    query.checkEscapes();
                });
    }
}
