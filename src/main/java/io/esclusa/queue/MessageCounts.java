package io.esclusa.queue;

/** How many messages a queue holds: ready to be received, in flight, and delayed. */
public record MessageCounts(long active, long inactive, long delayed) {
    public static final MessageCounts NONE = new MessageCounts(0, 0, 0);

    public MessageCounts plus(MessageCounts other) {
        return new MessageCounts(active + other.active, inactive + other.inactive, delayed + other.delayed);
    }

    public long total() {
        return active + inactive + delayed;
    }
}
