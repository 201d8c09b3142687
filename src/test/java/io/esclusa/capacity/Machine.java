package io.esclusa.capacity;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.command.Command;
import io.esclusa.command.Services;
import io.esclusa.loop.Loop;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;

/**
 * A command whose work takes time on the moved clock. It is served as a group commit is: all calls that wait go out
 * together, and a group takes a fixed time plus a time for each call.
 */
final class Machine {
    private final Loop loop;
    private final int callsPerSecond;
    private List<Promise<Void>> waiting = new ArrayList<>();
    private final int fixedMillis;
    private int stallMillis;
    private boolean busy;

    Machine(Loop loop, int callsPerSecond) {
        this(loop, callsPerSecond, 1);
    }

    Machine(Loop loop, int callsPerSecond, int fixedMillis) {
        this.fixedMillis = fixedMillis;
        this.loop = loop;
        this.callsPerSecond = callsPerSecond;
    }

    Command<Void> send() {
        return command(Operation.SEND_MESSAGE);
    }

    Command<Void> command(Operation operation) {
        return new Command<>() {
            @Override
            public Operation operation() {
                return operation;
            }

            @Override
            public Future<Void> run(Call call, Services services) {
                return work();
            }
        };
    }

    /** The next group takes this much longer. */
    void stall(int millis) {
        stallMillis = millis;
    }

    Future<Void> work() {
        Promise<Void> done = Promise.promise();
        waiting.add(done);
        if (!busy) {
            busy = true;
            loop.schedule(0, this::serveGroup);
        }
        return done.future();
    }

    private void serveGroup() {
        List<Promise<Void>> group = waiting;
        waiting = new ArrayList<>();
        busy = !group.isEmpty();
        if (busy) {
            loop.schedule(stallMillis + fixedMillis + Math.round(1000.0 * group.size() / callsPerSecond), () -> {
                group.forEach(Promise::complete);
                serveGroup();
            });
            stallMillis = 0;
        }
    }
}
