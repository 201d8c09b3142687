package io.esclusa.bench.load;

import io.esclusa.blackbox.harness.Unchecked;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;

/** A closed-loop load generator on one thread. It shares the cores with what it measures, so it does very little. */
public final class Driver {
    private static final long STALL_MILLIS = 60_000;

    private final Histogram latencyMicros = new Histogram(3);
    private long units;
    private int open;
    private boolean closing;

    private Driver() {}

    /** A connection to open. */
    public record Line(int port, Conversation conversation) {}

    /** Runs for the time given, and then lets each conversation finish, untimed. */
    public static Score run(List<Line> lines, Duration time) {
        return Unchecked.get(() -> {
            try (Selector selector = Selector.open()) {
                return new Driver().drive(selector, lines, time);
            }
        });
    }

    private Score drive(Selector selector, List<Line> lines, Duration time) throws IOException {
        List<Wire> wires = new ArrayList<>();
        for (Line line : lines) {
            wires.add(new Wire(selector, line.port(), line.conversation()));
        }
        open = wires.size();
        Score.Watch watch = new Score.Watch();
        long endNanos = System.nanoTime() + time.toNanos();
        for (Wire wire : wires) {
            goOn(wire);
        }
        while (open > 0 && System.nanoTime() < endNanos) {
            serveReady(selector);
        }
        Score score = watch.stop((double) units, latencyMicros);
        closing = true;
        while (open > 0) {
            serveReady(selector);
        }
        return score;
    }

    private void serveReady(Selector selector) throws IOException {
        if (selector.select(key -> Unchecked.get(() -> serve(key)), STALL_MILLIS) == 0) {
            throw new IOException("No answer came for a minute");
        }
    }

    private Wire serve(SelectionKey key) throws IOException {
        Wire wire = (Wire) key.attachment();
        if (key.isWritable()) {
            wire.flush();
            return wire;
        }
        Wire.Answer answer = wire.read();
        if (answer != null) {
            latencyMicros.recordValue((System.nanoTime() - wire.sentAtNanos) / 1000);
            units += wire.conversation.answered(answer.status(), answer.body());
            goOn(wire);
        }
        return wire;
    }

    private void goOn(Wire wire) throws IOException {
        byte[] request = wire.conversation.next(closing);
        if (request == null) {
            wire.close();
            open--;
        } else {
            wire.send(request);
        }
    }
}
