package io.esclusa.rig;

import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.call.Call;
import io.esclusa.call.Operation;
import io.esclusa.command.Command;
import io.esclusa.command.Services;
import io.esclusa.throttle.Throttled;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** Starts calls without waiting for them, and counts how they end. Read it once the cluster has settled. */
public final class Tally {
    private final List<Throttled> refusals = Collections.synchronizedList(new ArrayList<>());
    private final AtomicLong admittedUnits = new AtomicLong();
    private final AtomicLong offeredCalls = new AtomicLong();
    private final AtomicReference<Throwable> fault = new AtomicReference<>();

    /** A command that costs what a real one would, and does nothing. */
    public record Probe(Operation operation, int cost) implements Command<Void> {
        public static final Probe SEND = new Probe(Operation.SEND_MESSAGE, 1);

        @Override
        public Future<Void> run(Call call, Services services) {
            return Future.succeededFuture();
        }
    }

    public <R> Future<R> offer(Client client, Command<R> command) {
        offeredCalls.incrementAndGet();
        return client.start(command)
                .onSuccess(done -> admittedUnits.addAndGet(command.cost()))
                .onFailure(failure -> {
                    if (failure instanceof Throttled throttled) {
                        refusals.add(throttled);
                    } else {
                        fault.set(failure);
                    }
                });
    }

    public void offer(Client client, Command<?> command, int times) {
        for (int i = 0; i < times; i++) {
            offer(client, command);
        }
    }

    public long offered() {
        return offeredCalls.get();
    }

    /** In quota units. */
    public long admitted() {
        assertThat(fault.get()).isNull();
        return admittedUnits.get();
    }

    /** Those whose hold is over. */
    public List<Throttled> refusals() {
        assertThat(fault.get()).isNull();
        return List.copyOf(refusals);
    }
}
