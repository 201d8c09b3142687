package io.esclusa.queue;

import io.esclusa.db.Owned;
import io.esclusa.error.ApiException;
import io.smallrye.mutiny.Uni;
import java.util.function.Supplier;
import org.hibernate.reactive.mutiny.Mutiny;

/** Finds a queue that another definition refers to, within that definition's transaction. */
public final class QueueLookup {
    private QueueLookup() {}

    public static Uni<Queue> require(
            Mutiny.StatelessSession session, long accountId, QueueName name, Supplier<ApiException> ifMissing) {
        return Owned.named(session, QueueRow.class, "accountId", accountId, name.value())
                .onItem()
                .ifNull()
                .failWith(ifMissing)
                .map(QueueRow::toQueue);
    }

    public static Uni<Queue> requireDeadLetterQueue(Mutiny.StatelessSession session, long accountId, QueueName name) {
        return require(
                session,
                accountId,
                name,
                () -> ApiException.invalid("DeadLetterTargetQueue " + name.value() + " does not exist."));
    }
}
