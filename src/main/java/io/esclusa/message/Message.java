package io.esclusa.message;

import java.util.List;

/**
 * A stored message, as a receive or a peek shows it. Times are epoch milliseconds.
 *
 * @param firstDequeueTime equals {@code enqueueTime} until the message has been received
 */
public record Message(
        String messageId,
        String bodyMd5,
        String body,
        long enqueueTime,
        long firstDequeueTime,
        int dequeueCount,
        int priority,
        List<Property> userProperties,
        List<Property> systemProperties) {}
