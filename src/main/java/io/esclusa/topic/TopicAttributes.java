package io.esclusa.topic;

/** A topic's settings. The size is in bytes. */
public record TopicAttributes(int maximumMessageSize, boolean loggingEnabled) {
    /** For how long a message is pushed. */
    public static final int RETENTION_SECONDS = 86_400;

    public static final TopicAttributes DEFAULTS = new TopicAttributes(65_536, false);
}
