package io.esclusa.app.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.throttle.Policy;
import io.esclusa.throttle.Throttled;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RefusalsTest {
    @Test
    void aThrottledCallIsToldWhoRefusedItForHowLongAndWhenToRetry() {
        assertThat(Refusals.headersOf(new Throttled(Policy.QUOTA, 1200, 250)))
                .isEqualTo(Map.of("Retry-After", "2", "x-esclusa-throttle", "quota", "x-esclusa-hold-ms", "250"));
    }

    @Test
    void aFaultIsA500ThatShowsTheRequestIdAndNothingElse() {
        Reply reply = Refusals.replyTo(new IllegalStateException("internal detail"), FrontDoor.NOWHERE, null);

        assertThat(reply.status()).isEqualTo(500);
        assertThat(reply.body().toString())
                .contains("InternalError", reply.requestId())
                .doesNotContain("internal detail");
    }
}
