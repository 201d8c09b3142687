package io.esclusa.usage;

/** What a line of activity is about. The database knows these by name. */
public enum Kind {
    QUEUE,
    TOPIC,
    INTERFACE
}
