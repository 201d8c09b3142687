package io.esclusa.topic;

/** What a subscriber gets: a notification in XML or JSON, or the published body alone. */
public enum ContentFormat {
    XML,
    JSON,
    SIMPLIFIED;

    public static ContentFormat parse(String text) {
        return Keywords.parse("NotifyContentFormat", values(), text);
    }
}
