package io.esclusa.app.fn;

import io.esclusa.app.http.Required;
import io.esclusa.command.PurgeQueue;
import io.esclusa.command.RedriveDeadLetters;
import io.esclusa.queue.Cleared;
import io.esclusa.queue.QueueName;
import io.esclusa.queue.Stretch;
import io.quarkus.funqy.Funq;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions that empty a queue. A large one takes several calls, each with the marker of the one before. */
@Singleton
public class ClearingFunctions {
    private final Calls calls;

    ClearingFunctions(Calls calls) {
        this.calls = calls;
    }

    public record Clear(@Required String queue, @Nullable String marker) {}

    @Funq
    public Uni<Cleared> purgeQueue(Clear request) {
        return calls.run(
                new PurgeQueue(new QueueName(request.queue()), Stretch.ofMarker(request.marker())),
                Function.identity());
    }

    @Funq
    public Uni<Cleared> redriveDeadLetters(Clear request) {
        return calls.run(
                new RedriveDeadLetters(new QueueName(request.queue()), Stretch.ofMarker(request.marker())),
                Function.identity());
    }
}
