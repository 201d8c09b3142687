package io.esclusa.rig;

import io.esclusa.queue.DeadLetterPolicy;
import io.esclusa.queue.QueueChanges;

/** Builds the attributes of a test's queue. */
public final class Attributes {
    private Integer delaySeconds;
    private Integer maximumMessageSize;
    private Integer retentionSeconds;
    private Integer visibilitySeconds;
    private Integer pollingWaitSeconds;
    private DeadLetterPolicy deadLetters;

    private Attributes() {}

    public static Attributes defaults() {
        return new Attributes();
    }

    public Attributes delay(int seconds) {
        delaySeconds = seconds;
        return this;
    }

    public Attributes maximumSize(int bytes) {
        maximumMessageSize = bytes;
        return this;
    }

    public Attributes retention(int seconds) {
        retentionSeconds = seconds;
        return this;
    }

    public Attributes visibility(int seconds) {
        visibilitySeconds = seconds;
        return this;
    }

    public Attributes pollingWait(int seconds) {
        pollingWaitSeconds = seconds;
        return this;
    }

    public Attributes deadLetters(String target, int maxReceiveCount) {
        deadLetters = DeadLetterPolicy.of(true, target, maxReceiveCount);
        return this;
    }

    public QueueChanges changes() {
        return new QueueChanges(
                delaySeconds,
                maximumMessageSize,
                retentionSeconds,
                visibilitySeconds,
                pollingWaitSeconds,
                null,
                deadLetters,
                null);
    }
}
