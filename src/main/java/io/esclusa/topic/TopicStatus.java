package io.esclusa.topic;

/** A topic, and how many pushes of its messages are still to be made. */
public record TopicStatus(Topic topic, long messageCount) {}
