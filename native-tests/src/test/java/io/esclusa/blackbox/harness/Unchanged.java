package io.esclusa.blackbox.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Request;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** For tests of refusals. The queue holds one message, and each test must leave the account just as it found it. */
public abstract class Unchanged extends WithQueue {
    private String before;

    @BeforeEach
    protected final void lookAtTheAccount() {
        mns.send(QUEUE, "untouched");
        before = queuesWithCounts();
    }

    @AfterEach
    protected final void nothingHasChanged() {
        assertThat(queuesWithCounts()).contains("<ActiveMessages>1<").isEqualTo(before);
    }

    private String queuesWithCounts() {
        return mns.call(Request.of("GET", "/queues").with("x-mns-with-meta", "true"))
                .expect(200)
                .body();
    }
}
