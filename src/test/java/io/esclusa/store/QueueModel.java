package io.esclusa.store;

import io.esclusa.queue.MessageCounts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A queue written the slow and obvious way: one object per message. It is the oracle for the store. */
final class QueueModel {
    static final int VISIBILITY_SECONDS = 5;
    static final int RETENTION_SECONDS = 60;

    private final Map<String, Entry> messages = new HashMap<>();
    private final int maxReceiveCount;
    private final QueueModel deadLetters;

    private static final class Entry {
        long sentAt;
        long visibleAt;
        int priority;
        int count;
    }

    QueueModel(int maxReceiveCount, QueueModel deadLetters) {
        this.maxReceiveCount = maxReceiveCount;
        this.deadLetters = deadLetters;
    }

    void send(String body, int delaySeconds, int priority, long now) {
        Entry entry = new Entry();
        entry.sentAt = now;
        entry.visibleAt = now + delaySeconds * 1000L;
        entry.priority = priority;
        messages.put(body, entry);
    }

    /** Drops what has expired, and moves dead letters. */
    void passTime(long now) {
        messages.values().removeIf(entry -> now - entry.sentAt >= RETENTION_SECONDS * 1000L);
        for (String body : visible(now)) {
            if (deadLetters != null && messages.get(body).count >= maxReceiveCount) {
                Entry dead = messages.remove(body);
                dead.count = 0;
                deadLetters.messages.put(body, dead);
            }
        }
    }

    /** Highest priority first. Within a priority the store promises no order. */
    List<String> visible(long now) {
        return messages.keySet().stream()
                .filter(body -> messages.get(body).visibleAt <= now)
                .sorted(Comparator.comparingInt(this::priorityOf))
                .toList();
    }

    int priorityOf(String body) {
        return messages.get(body).priority;
    }

    /** Returns the dequeue count. */
    int lease(String body, long now) {
        Entry entry = messages.get(body);
        entry.visibleAt = now + VISIBILITY_SECONDS * 1000L;
        return ++entry.count;
    }

    boolean delete(String body, int count, long now) {
        return holds(body, count, now) && messages.remove(body) != null;
    }

    boolean changeVisibility(String body, int count, int seconds, long now) {
        boolean valid = holds(body, count, now);
        if (valid) {
            messages.get(body).visibleAt = now + seconds * 1000L;
        }
        return valid;
    }

    MessageCounts counts(long now) {
        long active = visible(now).size();
        long delayed = messages.values().stream()
                .filter(entry -> entry.visibleAt > now && entry.count == 0)
                .count();
        return new MessageCounts(active, messages.size() - active - delayed, delayed);
    }

    private boolean holds(String body, int count, long now) {
        Entry entry = messages.get(body);
        return entry != null && entry.count == count && entry.visibleAt > now;
    }
}
