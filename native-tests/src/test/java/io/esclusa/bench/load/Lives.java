package io.esclusa.bench.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * One connection that sends, receives as many, and deletes them, over and over. A message counts when it is deleted.
 * Any refusal ends the benchmark, so no rate includes one.
 */
public final class Lives implements Conversation {
    /** How many received messages a connection keeps back when its deletes are shuffled. */
    private static final int KEPT = 32;

    private final Shape shape;
    private final List<Target> targets;
    private final Random random;
    private final List<Held> held = new ArrayList<>();
    private Target target;
    private Step step = Step.SEND;
    private int owed;
    private int deleting;

    private enum Step {
        SEND,
        RECEIVE,
        DELETE
    }

    private record Held(Target from, List<String> handles) {}

    /** A queue, with those of its requests that never change. */
    public record Target(Dialect dialect, List<byte[]> sends, List<byte[]> receives) {
        public Target(Dialect dialect, Shape shape) {
            this(
                    dialect,
                    shape.kinds().stream()
                            .map(kind -> dialect.send(shape.body(), shape.batch(), kind))
                            .toList(),
                    IntStream.rangeClosed(1, shape.batch())
                            .mapToObj(dialect::receive)
                            .toList());
        }
    }

    private Lives(Shape shape, List<Target> targets, int seed) {
        this.shape = shape;
        this.targets = targets;
        random = new Random(seed);
    }

    /** The shape's connections, spread over the ports. Each life picks one of the queues at random. */
    public static List<Driver.Line> lines(Shape shape, List<Dialect> queues, List<Integer> ports) {
        List<Target> targets =
                queues.stream().map(queue -> new Target(queue, shape)).toList();
        return IntStream.range(0, shape.connections())
                .mapToObj(i -> new Driver.Line(ports.get(i % ports.size()), new Lives(shape, targets, i)))
                .toList();
    }

    @Override
    public byte[] next(boolean closing) {
        if (held.size() > (shape.shuffled() && !closing ? KEPT : 0)) {
            Held next = held.remove(random.nextInt(held.size()));
            step = Step.DELETE;
            deleting = next.handles().size();
            return next.from().dialect().delete(next.handles());
        }
        if (owed > 0) {
            step = Step.RECEIVE;
            return target.receives().get(owed - 1);
        }
        step = Step.SEND;
        target = targets.get(random.nextInt(targets.size()));
        return closing ? null : target.sends().get(random.nextInt(target.sends().size()));
    }

    @Override
    public int answered(int status, String body) {
        boolean empty = step == Step.RECEIVE && status == 404 && body.contains("MessageNotExist");
        boolean partlyFailed = step != Step.RECEIVE && (body.contains("\"code\"") || body.contains("\"Code\""));
        if ((status >= 300 && !empty) || partlyFailed) {
            throw new IllegalStateException(step + " was answered " + status + ": " + body);
        }
        if (step == Step.SEND) {
            owed = shape.batch();
        } else if (step == Step.RECEIVE) {
            List<String> handles = target.dialect().handles(body);
            owed -= handles.size();
            if (!handles.isEmpty()) {
                held.add(new Held(target, handles));
            }
        }
        return step == Step.DELETE ? deleting : 0;
    }
}
