package io.esclusa.queue;

/** A queue with its message counts. */
public record QueueStatus(Queue queue, MessageCounts counts) {}
