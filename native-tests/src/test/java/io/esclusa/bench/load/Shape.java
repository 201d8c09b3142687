package io.esclusa.bench.load;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A workload.
 *
 * @param queues in all; they are spread over the accounts
 * @param mixed whether messages have random priorities, and some a delay of a second
 * @param shuffled whether deletes come late and in random order
 */
public record Shape(
        int bodyBytes, int batch, int connections, int queues, int accounts, boolean mixed, boolean shuffled) {
    public static final Shape SINGLES = new Shape(256, 1, 128, 1, 1, false, false);
    public static final Shape BATCHES = new Shape(256, 10, 128, 1, 1, false, false);

    public Shape withBody(int bytes) {
        return new Shape(bytes, batch, connections, queues, accounts, mixed, shuffled);
    }

    public Shape withConnections(int count) {
        return new Shape(bodyBytes, batch, count, queues, accounts, mixed, shuffled);
    }

    public Shape spreadOver(int queueCount, int accountCount) {
        return new Shape(bodyBytes, batch, connections, queueCount, accountCount, mixed, shuffled);
    }

    public Shape withMixedMessages() {
        return new Shape(bodyBytes, batch, connections, queues, accounts, true, shuffled);
    }

    public Shape withShuffledDeletes() {
        return new Shape(bodyBytes, batch, connections, queues, accounts, mixed, true);
    }

    /** Random letters, which no store can compress away. */
    public String body() {
        return new Random(bodyBytes)
                .ints(bodyBytes, 'a', 'z' + 1)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    /** The kinds of message that are sent, in equal numbers. */
    public List<Kind> kinds() {
        return mixed
                ? IntStream.rangeClosed(1, 16)
                        .mapToObj(priority -> new Kind(priority, priority % 8 == 0 ? 1 : 0))
                        .toList()
                : List.of(new Kind(8, 0));
    }

    /** A message's priority and delay. */
    public record Kind(int priority, int delaySeconds) {}
}
