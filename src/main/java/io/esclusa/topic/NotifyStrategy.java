package io.esclusa.topic;

import java.util.random.RandomGenerator;

/** When a failed push is tried again. */
public enum NotifyStrategy {
    /** 3 retries, each after a random 10 to 20 s. */
    BACKOFF_RETRY(4),
    /** 176 retries: after 1, 2, 4 and so on up to 512 s, and then every 512 s. */
    EXPONENTIAL_DECAY_RETRY(177);

    private final int maxAttempts;

    NotifyStrategy(int maxAttempts) {
        this.maxAttempts = maxAttempts;
    }

    public static NotifyStrategy parse(String text) {
        return Keywords.parse("NotifyStrategy", values(), text);
    }

    public int maxAttempts() {
        return maxAttempts;
    }

    /** The pause after that many attempts have failed. */
    public int secondsAfter(int attempts, RandomGenerator random) {
        return this == BACKOFF_RETRY ? random.nextInt(10, 21) : 1 << Math.min(attempts - 1, 9);
    }
}
