package io.esclusa.bench.load;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Connections that take their requests from one source, until it gives null. Each answer must be a success, and counts
 * as one.
 */
public record Calls(Supplier<byte[]> requests, Consumer<String> answers) implements Conversation {
    public static Calls of(int count, Supplier<byte[]> requests) {
        AtomicInteger left = new AtomicInteger(count);
        return new Calls(() -> left.getAndDecrement() > 0 ? requests.get() : null, answer -> {});
    }

    public static Calls repeating(byte[] request) {
        return of(Integer.MAX_VALUE, () -> request);
    }

    /** The connections are spread over the ports. */
    public Score run(List<Integer> ports, int connections, Duration time) {
        return Driver.run(
                IntStream.range(0, connections)
                        .mapToObj(i -> new Driver.Line(ports.get(i % ports.size()), this))
                        .toList(),
                time);
    }

    @Override
    public byte[] next(boolean closing) {
        return closing ? null : requests.get();
    }

    @Override
    public int answered(int status, String body) {
        if (status >= 300) {
            throw new IllegalStateException("A call was answered " + status + ": " + body);
        }
        answers.accept(body);
        return 1;
    }
}
